package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.inspect.internal.explore.Outcome;
import dev.gyre.inspect.internal.explore.Schedule;
import dev.gyre.time.VirtualClock;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExploreTest {
    private static final Path PROGRAMS = Command.ROOT.resolve("tests/diagnosis/explore");

    @TempDir
    Path folder;

    private static Command gyre(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine(false)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new Command(status, out.toString().replace("\r", ""), err.toString());
    }

    private static ScriptSubject subject(String file) {
        RunOptions options = new RunOptions();
        options.arguments.add(file);
        return new ScriptSubject(options, Duration.ofMinutes(1));
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** The programs write files where they run. */
    private String inFolder(String program) throws IOException {
        return write(
                "main.mjs",
                "process.chdir(import.meta.dirname);\nawait import('"
                        + PROGRAMS.resolve(program).toUri() + "');");
    }

    private String onVirtualTime(String script) throws IOException {
        Outcome outcome = subject(write("app.mjs", script)).run(settings -> settings.clock(new VirtualClock()));
        assertThat(outcome.failure()).as(outcome.errors()).isNull();
        return outcome.output().strip();
    }

    static List<String> programs() throws IOException {
        try (Stream<Path> files = Files.list(PROGRAMS)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void catchesEachRaceAndReplaysIt(String program) throws IOException {
        String file = inFolder(program);
        boolean isSafe = program.startsWith("safe-");
        Command search = gyre("explore", "--runs", isSafe ? "15" : "200", file);
        assertThat(search.status()).as(search.out()).isEqualTo(isSafe ? 0 : 1);
        if (!isSafe) {
            Schedule schedule = Schedule.parse(search.out().replaceFirst("(?s).*--seed (\\S+).*", "$1"));
            assertThat(schedule.toString()).as(search.out()).matches("\\d+:\\d+=\\d+(,\\d+=\\d+)?");
            Outcome replay = subject(file).run(schedule::applyTo);
            assertThat(replay.failure()).startsWith("exited with status 1");
            assertThat(subject(file).run(schedule::applyTo)).isEqualTo(replay);
        }
    }

    @Test
    void explainsByLineAndQuotesTheCommand() throws IOException {
        String file = write("the app.cjs", """
                const fs = require('node:fs');
                let last;
                fs.readFile(__filename, () => (last = 'first'));
                setTimeout(() => {
                  fs.readFile(__filename, () => (last = 'second'));
                }, 10);
                process.on('exit', () => (process.exitCode = last === 'second' ? 0 : 3));
                """);
        assertThat(gyre("explore", file, "it's").out())
                .contains("exited with status 3", "It takes 1 departure")
                .contains("the read at line 5 finished before the read at line 3")
                .endsWith(" '" + file + "' 'it'\\''s'\n");
    }

    @Test
    void aSeedFixesTheDateAndTheRandomNumbers() throws IOException {
        ScriptSubject program = subject(write("app.mjs", """
                await (await import('node:fs/promises')).stat('.');
                console.log(Math.random(), new Date(), performance.timeOrigin, performance.now());"""));
        Outcome first = program.run(Schedule.of(5)::applyTo);
        assertThat(first.output()).contains("2025-01-01T");
        assertThat(program.run(Schedule.of(5)::applyTo)).isEqualTo(first);
        assertThat(program.run(Schedule.of(6)::applyTo)).isNotEqualTo(first);
    }

    @Test
    void listsEachOutputOfAPage() throws IOException {
        String file = write("page.js", """
                setTimeout(() => console.log('timer'));
                onmessage = () => console.log('message');
                postMessage('');""");
        Command listing = gyre("explore", "--browser", "--outputs", "--runs", "30", "--jobs", "2", file);
        assertThat(listing.status()).isZero();
        assertThat(listing.out())
                .startsWith("--seed 0 (")
                .contains("  timer\n  message\n", "  message\n  timer\n", "30 runs passed");
    }

    @Test
    void aPageFailsOnAnUncaughtError() throws IOException {
        String file = write(
                "page.js", "let user; onmessage = () => user.name; setTimeout(() => (user = {})); postMessage('');");
        assertThat(gyre("explore", "--browser", "--key", "a", "--click", "body", "--key", "b", file)
                        .out())
                .contains("had an uncaught error", "another source", " --browser --key a --click body --key b ");
    }

    @Test
    void aRunThatNeverEndsFails() {
        assertThat(gyre("explore", "-e", "setInterval(() => {}, 10)").out())
                .contains("did not end within a million callbacks, kept alive by Timeout");
        assertThat(gyre("explore", "--timeout", "1", "-e", "for (;;);").out()).contains("did not end within 1 s");
    }

    @Test
    void saysWhenRandomNumbersAreTheCause() {
        assertThat(gyre("explore", "-e", "process.exitCode = +(Math.random() < 0.2)")
                        .out())
                .contains("numbers from Math.random()", ":usual --private-disk -e 'process");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run --seed x", "run --seed 1:2", "run --seed 1:2=-3", "explore --seed 1:2=3", "explore --runs 0"
            })
    void refusesBadOptions(String words) {
        Command refusal = gyre((words + " -e 1").split(" ", -1));
        assertThat(refusal.status()).isEqualTo(Main.BAD_USAGE);
        assertThat(refusal.err()).containsAnyOf("seed", "--runs");
    }

    @Test
    void everyClockFollowsVirtualTime() throws IOException {
        assertThat(onVirtualTime("""
                import vm from 'node:vm';
                class Later extends Date {}
                const clocks = [Date.now, () => +new Date(), () => +new Later(), () => vm.runInNewContext('Date.now()'),
                  () => Date.parse(Date()), () => performance.now(), () => Number(process.hrtime.bigint()) / 1e6];
                const before = clocks.map((read) => read());
                await new Promise((done) => setTimeout(done, 3_600_000));
                console.log(...clocks.map((read, index) => Math.round((read() - before[index]) / 60_000)));
                """)).isEqualTo("60 60 60 60 60 60 60");
    }

    @Test
    void aBusyWaitEndsAndAScriptMovesTheClock() throws IOException {
        assertThat(onVirtualTime("""
                import { advance, block, setDate } from 'gyre:test';
                setDate(new Date('2040-06-01T00:00:00Z'));
                for (const end = Date.now() + 5; Date.now() < end; );
                const log = [];
                setTimeout(() => log.push('due'), 1000);
                setTimeout(() => log.push('not yet'), 1001);
                await advance(1000);
                block(60_000);
                console.log(...log, new Date(), new Intl.DateTimeFormat('en', { year: 'numeric' }).format());
                """)).isEqualTo("due 2040-06-01T00:01:01.005Z 2040");
    }

    @Test
    void theClockWaitsForFilesAndLoopback() throws IOException {
        assertThat(onVirtualTime("""
                import http from 'node:http';
                import { once } from 'node:events';
                import { readFile } from 'node:fs/promises';
                const tooEarly = setTimeout(() => process.exit(1), 2);
                const server = http.createServer(async (request, response) => response.end(await readFile(import.meta.filename)));
                await once(server.listen(0, '127.0.0.1'), 'listening');
                console.log((await (await fetch(`http://127.0.0.1:${server.address().port}`)).text()).slice(0, 6));
                clearTimeout(tooEarly);
                server.close();
                """)).isEqualTo("import");
    }
}
