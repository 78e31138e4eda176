package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.inspect.internal.explore.Search;
import dev.gyre.js.internal.node.test.TestEvent;
import dev.gyre.js.internal.node.test.TestListener.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FlakyTestsTest {
    private static final String NOTE = "note";
    private static final String HEAD = """
            const assert = require('node:assert');
            const { stat } = require('node:fs/promises');
            const { describe, test } = require('node:test');
            const { setTimeout: sleep } = require('node:timers/promises');
            """;

    /** Like mocha, it sets its timer after it has called the test, and also looks at the clock. */
    private static final String RUNNER = """
            module.exports = (test) => setImmediate(() => {
              const start = Date.now();
              const fail = (why) => { console.log(why); process.exit(1); };
              const ending = test();
              const timer = setTimeout(fail, 200, 'too slow');
              ending.then(() => (Date.now() - start > 200 ? fail('too slow') : clearTimeout(timer)), fail);
            });
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** What the report shows of each test's failure, by its name, and its last note. */
    private static Map<String, String> explore(Path file, int runs, boolean isPage, TestCommand.Shard shard) {
        TestFileRun.Plan plan =
                new TestFileRun.Plan(Choice.ALL, isPage, new ScheduleOptions()::forSearch, Duration.ZERO);
        TestFileSearch.Terms terms = new TestFileSearch.Terms(plan, 0, runs, shard, (seed, name) -> "seed " + seed);
        Map<String, String> shown = new LinkedHashMap<>();
        new TestFileSearch(file, terms, event -> {
                    if (event instanceof TestEvent.Result result && result.failure() != null) {
                        shown.put(result.fullName(), result.failure().shown());
                    } else if (event instanceof TestEvent.Note note) {
                        shown.put(NOTE, note.text());
                    }
                })
                .run();
        return shown;
    }

    private Map<String, String> explore(int runs, String tests) throws IOException {
        return explore(write("a.test.cjs", HEAD + tests), runs, false, new TestCommand.Shard(1, 1));
    }

    private Search search(int runs, String program) throws IOException {
        return search(runs, Duration.ofDays(1), program);
    }

    private Search search(int runs, Duration patience, String program) throws IOException {
        RunOptions options = new RunOptions();
        options.arguments.add(write("app.cjs", program).toString());
        Search search =
                new Search(new ScriptSubject(options, Duration.ofMinutes(1)), 0, runs, Search.Goal.FIRST_FAILURE);
        search.patience(patience);
        search.run(1);
        return search;
    }

    private static String explanationOf(Search search) {
        return search.explain(search.firstFailure().orElseThrow()).explanation();
    }

    @Test
    void oneRunTriesEveryTestOfAFile() throws IOException {
        Map<String, String> shown = explore(2, """
                describe('suite', () => {
                  for (const name of ['a', 'b', 'safe', 'c']) {
                    test(name, async () => {
                      let isDone;
                      const work = stat('.').then(() => (isDone = true));
                      await sleep(30);
                      if (name === 'safe') await work;
                      assert.ok(isDone);
                    });
                  }
                });
                """);
        assertThat(shown).containsOnlyKeys("suite > a", "suite > b", "suite > c", "suite", NOTE);
        assertThat(shown.get("suite > c")).contains("It takes 1 departure", "ran before the stat at line 9");
    }

    @Test
    void shardsShareTheOrders() throws IOException {
        Path file = write("a.test.cjs", HEAD + "test('a', () => stat('.'));");
        assertThat(explore(file, 8, false, new TestCommand.Shard(1, 2)).get(NOTE))
                .contains(": 5 runs. Varied ");
        assertThat(explore(file, 8, false, new TestCommand.Shard(2, 2)).get(NOTE))
                .contains(": 4 runs. Varied ");
    }

    @Test
    void stopsEarlyOnlyWhereNothingIsLeftToChoose() throws IOException {
        assertThat(explore(5, "test('a', () => {});").get(NOTE)).endsWith(": 1 run. It can run in only one order.");
        assertThat(explore(5, "test('a', () => void Math.random());").get(NOTE)).contains(": 5 runs.");
    }

    @Test
    void aSlowSearchStopsOnceEveryChoiceHasBeenTried() throws IOException {
        Search search = search(200, Duration.ZERO, "require('node:fs').stat('.', () => {});");
        assertThat(search.runs()).isBetween(2, 10);
        assertThat(search.coverage()).startsWith("Varied 3 of 3 choices of timing. Stopped early");
    }

    @Test
    void workThatGoesOnUntilATimerLetsTimePass() throws IOException {
        Search search = search(1, """
                let looks = 0;
                const look = () => require('node:fs').stat('.', () => ++looks < 2000 && look());
                look();
                setTimeout(() => process.exit(looks < 2000 ? 0 : 1), 20);
                """);
        assertThat(search.firstFailure()).isEmpty();
    }

    @Test
    void exploresAPage() throws IOException {
        Path file = write("page.test.mjs", """
                import assert from 'node:assert';
                import { test } from 'node:test';
                test('message first', async () => {
                  const log = [];
                  onmessage = () => log.push('message');
                  setTimeout(() => log.push('timer'));
                  postMessage('');
                  await new Promise((done) => setTimeout(done, 50));
                  assert.strictEqual(log[0], 'timer');
                });
                """);
        assertThat(explore(file, 10, true, new TestCommand.Shard(1, 1)).get("message first"))
                .contains("It takes 1 departure");
    }

    @Test
    void theTimeLimitsOfNodeTestAreNoFinding() throws IOException {
        assertThat(explore(20, """
                test('limited', { timeout: 100 }, () => stat('.').then(() => sleep(90)));
                test('polls', (t) => {
                  let isDone;
                  stat('.').then(() => sleep(60)).then(() => (isDone = true));
                  return t.waitFor(() => assert.ok(isDone), { timeout: 100, interval: 10 });
                });
                """)).containsOnlyKeys(NOTE);
    }

    @Test
    void aTestThatWouldNeverEndIsAFinding() throws IOException {
        assertThat(explore(3, """
                test('misses its event', { timeout: 1000 }, () => new Promise((done) => {
                  let listener;
                  stat('.').then(() => (listener = done));
                  setTimeout(() => listener?.(), 10);
                }));
                """).get("misses its event")).contains("would never end");
    }

    @Test
    void anyRunnersTimeLimitIsNoFinding() throws IOException {
        write("node_modules/checker/index.js", RUNNER);
        Search search = search(25, """
                require('checker')(async () => {
                  await null;
                  await require('node:fs/promises').stat('.');
                  await require('node:timers/promises').setTimeout(150);
                });
                """);
        assertThat(search.firstFailure()).isEmpty();
        assertThat(search.runs()).isEqualTo(25);
    }

    @Test
    void aLibrarysTimeoutIsAFindingUnderARunner() throws IOException {
        write("node_modules/checker/index.js", RUNNER);
        write("node_modules/within/index.js", """
                module.exports = (millis, work) => new Promise((resolve, reject) => {
                  const timer = setTimeout(reject, millis, 'gave up');
                  work().then(() => resolve(clearTimeout(timer)));
                });
                """);
        Search search =
                search(2, "require('checker')(() => require('within')(50, () => require('fs').promises.stat('.')));");
        assertThat(explanationOf(search))
                .contains("the timer in within (index.js:2), from app.cjs:1, ran before the stat");
    }

    @Test
    void namesTheFileThePackageAndTheUsersLines() throws IOException {
        write("node_modules/wrap/index.js", "module.exports = (call) => (...args) => call(...args);");
        write("node_modules/@folders/make/package.json", "{ \"dependencies\": { \"wrap\": \"1\" } }");
        write("node_modules/@folders/make/index.js", """
                const fs = require('node:fs');
                const wrap = require('wrap');
                module.exports = wrap((path) => wrap(fs.stat)(path, (isMissing) => {
                  if (isMissing) wrap(fs.mkdir)(path, (error) => { if (error) throw error; });
                }));
                """);
        Search search = search(2, """
                const make = require('@folders/make');
                make(__dirname + '/dist');
                setTimeout(() => make(__dirname + '/dist'), 30);
                """);
        assertThat(explanationOf(search).replace(folder.toRealPath() + "/", "")).endsWith("""
                As a result, two operations conflict on dist:
                  first the stat of dist in @folders/make (index.js:3), from app.cjs:3
                  then the mkdir of dist in @folders/make (index.js:4), from app.cjs:2
                """);
    }

    @Test
    void namesTheSocketThatTwoWritesShare() throws IOException {
        Search search = search(10, """
                const net = require('node:net');
                const server = net.createServer(async (peer) => {
                  process.exitCode = (await peer.toArray()).join('') === 'ab' ? 0 : 1;
                  server.close();
                }).listen(0, '127.0.0.1', () => {
                  const socket = net.connect(server.address().port, '127.0.0.1', () => {
                    require('node:fs').stat('.', () => socket.write('a'));
                    setTimeout(() => socket.write('b'), 20);
                    setTimeout(() => socket.end(), 60_000);
                  });
                });
                """);
        assertThat(explanationOf(search))
                .contains("conflict on the socket at line 6:", "first the write at line 8", "then the write at line 7");
    }
}
