package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a {@code FinalizationRegistry} calls back for. A line on standard error collects garbage. */
class FinalizationTest {
    private static final String COLLECT_UNTIL = """
            function collectUntil(isDone, report) {
              let rounds = 0;
              const timer = setInterval(() => {
                console.error('collect');
                if (!isDone() && ++rounds < 20) return;
                clearInterval(timer);
                console.log(report());
              }, 300);
            }
            """;

    @TempDir
    Path scratch;

    @Test
    void eachTargetThatHasGoneIsToldOnceUnlessItWasUnregistered() throws IOException {
        assertThat(run("""
                const told = [];
                const registry = (globalThis.registry = new FinalizationRegistry((name) => told.push(name)));
                const [kept, dropped, shared] = (globalThis.alive = [{}, {}, Symbol()]);
                (() => {
                  registry.register({}, 'no token');
                  registry.register({}, 'dropped', dropped);
                  registry.register({}, 'dropped too', dropped);
                  registry.register({}, 'shared', shared);
                  registry.register(kept, 'kept', shared);
                  const own = {};
                  registry.register(own, 'own token', own);
                })();
                console.log(registry.unregister(dropped), registry.unregister(dropped), registry.unregister({}));
                collectUntil(
                  () => told.length >= 3,
                  () => `${told.sort()} ${registry.unregister(shared)} ${registry.unregister(shared)}`,
                );
                """)).isEqualTo("true false false\nno token,own token,shared true false\n");
    }

    @Test
    void aCallbackCanUnregisterOneThatIsDue() throws IOException {
        assertThat(run("""
                const tokens = Array.from({ length: 1000 }, () => ({}));
                let [told, stopped] = [0, 0];
                globalThis.registry = new FinalizationRegistry((index) => {
                  told++;
                  stopped += registry.unregister(tokens[index ^ 1]);
                });
                tokens.forEach((token, index) => registry.register({}, index, token));
                collectUntil(() => told + stopped >= 1000, () => `${told} ${stopped}`);
                """)).isEqualTo("500 500\n");
    }

    @Test
    void aTokenThatCannotBeHeldWeaklyIsRefused() throws IOException {
        assertThat(run("""
                const registry = new FinalizationRegistry(() => {});
                registry.register({}, 'no token');
                for (const call of [() => registry.unregister(), () => registry.unregister.call({}, {})]) {
                  try {
                    call();
                  } catch (error) {
                    console.log(error.name);
                  }
                }
                """)).isEqualTo("TypeError\nTypeError\n");
    }

    @Test
    void fetchWatchesABodyOnlyWhileItArrives() throws IOException {
        assertThat(run("""
                const watched = new Set();
                const { register, unregister } = FinalizationRegistry.prototype;
                Object.assign(FinalizationRegistry.prototype, {
                  register(target, held, token) {
                    watched.add(token);
                    return register.call(this, target, held, token);
                  },
                  unregister(token) {
                    watched.delete(token);
                    return unregister.call(this, token);
                  },
                });
                let reply;
                const server = require('node:http').createServer((request, response) => (reply = response).write('a'));
                server.listen(0, '127.0.0.1', async () => {
                  const response = await fetch(`http://127.0.0.1:${server.address().port}/`);
                  const whileArriving = watched.size;
                  reply.end('b');
                  console.log(whileArriving, await response.text(), watched.size);
                  server.close();
                });
                """)).isEqualTo("1 ab 0\n");
    }

    private String run(String script) throws IOException {
        Path file = Files.writeString(scratch.resolve("main.cjs"), COLLECT_UNTIL + script);
        return CollectingRun.outputOf(builder -> builder.runFile(file.toString()));
    }
}
