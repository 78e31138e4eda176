package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.io.IOException;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallsTest extends Embedded {
    record Line(String sku, int count) {}

    record Order(
            long id,
            List<Line> lines,
            Map<String, Double> prices,
            DayOfWeek day,
            Instant placed,
            Optional<String> note,
            BigInteger big) {}

    public interface Events {
        void subscribe(BiConsumer<Integer, Integer> listener);
    }

    @Test
    void recordsMapsListsAndBytesConvertBothWays() {
        JsModule app = module("""
                export const echo = (value) => value;
                export const kinds = (o, bytes) =>
                  [typeof o.id, o.lines[0].count + 1, o.placed.getTime(), o.note, Buffer.isBuffer(bytes), bytes.fill(9)];
                """);
        Order order = new Order(
                Long.MAX_VALUE,
                List.of(new Line("é", 2)),
                Map.of("__proto__", 1.0),
                DayOfWeek.MONDAY,
                Instant.ofEpochMilli(5),
                Optional.empty(),
                BigInteger.TEN.pow(30));
        byte[] bytes = {1, 2};

        assertThat(app.call("echo", Order.class, order).join()).isEqualTo(order);
        assertThat(app.call("echo", new TypeOf<List<Line>>() {}, order.lines()).join())
                .isEqualTo(order.lines());
        assertThat(app.call("kinds", Object[].class, order, bytes).join())
                .containsExactly("bigint", 3, 5, null, true, new byte[] {9, 9});
        assertThat(bytes).containsExactly(1, 2);
    }

    @Test
    void aValueThatDoesNotFitIsNamedAndNeverRounded() {
        JsModule app = module("""
                export const lines = () => [{ sku: 'a', count: 1 }, { sku: 'b', count: 1.5 }];
                export const cycle = () => { const a = {}; a.b = a.c = a; return a; };
                """);
        assertThat(failureOf(app.call("lines", Line[].class)))
                .hasMessage("Expected int, but the script gave 1.5 at [1].count.");
        assertThat(failureOf(app.call("cycle", Object.class))).hasMessageContaining("cyclic");
        assertThat(failureOf(app.call("nothing", Object.class))).hasMessageContaining("no export \"nothing\"", "cycle");
    }

    @Test
    void aStageThatAnotherThreadCompletesResumesAnAwaitAndHoldsTheLoop() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        CompletableFuture<Thread> asked = new CompletableFuture<>();
        Supplier<CompletionStage<String>> ask = () -> {
            asked.complete(Thread.currentThread());
            return answer;
        };
        Supplier<Boolean> onSameThread = () -> Thread.currentThread() == asked.join();
        JsRuntime runtime =
                builder().global("ask", ask).global("same", onSameThread).runSource("console.log(await ask(), same())");

        asked.join();
        assertThat(runtime.evaluate("process.getActiveResourcesInfo()", Object.class)
                        .join())
                .isEqualTo(List.of("CompletionStage"));
        answer.complete("yes");

        assertThat(runtime.exited().join()).isZero();
        assertThat(log).containsExactly("INFO yes true");
    }

    @Test
    void aListenerFiredFromEightThreadsRunsOnTheLoopInOrder() throws InterruptedException {
        List<BiConsumer<Integer, Integer>> listeners = new CopyOnWriteArrayList<>();
        Events events = new Events() {
            @Override
            public void subscribe(BiConsumer<Integer, Integer> listener) {
                listeners.add(listener);
            }
        };
        JsModule app = module(builder().allowClass(Events.class).global("events", events), """
                export const seen = Array.from({ length: 8 }, () => []);
                events.subscribe((thread, n) => seen[thread].push(n));
                """);
        app.loaded().join();
        List<Thread> threads = IntStream.range(0, 8)
                .mapToObj(id -> new Thread(() ->
                        IntStream.range(0, 200).forEach(n -> listeners.get(0).accept(id, n))))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(app.get("seen", int[][].class).join())
                .hasDimensions(8, 200)
                .satisfies(seen -> assertThat(List.of(seen))
                        .containsOnly(IntStream.range(0, 200).toArray()));
    }

    @Test
    void timersNeedNoSetUp() {
        String order = """
                new Promise((done) => setTimeout(() => {
                  const seen = [];
                  const interval = setInterval(() => { clearInterval(interval); done([...seen, 'interval'].join()); });
                  setImmediate(() => seen.push('immediate'));
                  queueMicrotask(() => seen.push('microtask'));
                  process.nextTick(() => seen.push('tick'));
                }))
                """;
        assertThat(start(JsRuntime.builder()).evaluate(order, String.class).join())
                .isEqualTo("tick,microtask,immediate,interval");
    }

    @Test
    void anUnbundledPackageLoadsWithItsBuiltIns() {
        write("node_modules/shout/data.txt", "quiet");
        write("node_modules/shout/index.js", """
                const { Readable } = require('stream');
                const read = require('util').promisify(require('fs').readFile);
                module.exports = Object.assign({}, {
                  shout: async () => (await Readable.from([await read(__dirname + '/data.txt', 'utf8')]).toArray())[0] + '!',
                });
                """);
        assertThat(start(builder()).load("shout").call("shout", String.class).join())
                .isEqualTo("quiet!");
    }

    @Test
    void aModuleThatThrowsAfterATimerFailsItsFutureAndNotTheRuntime() {
        JsRuntime runtime = start(builder());
        JsModule good =
                runtime.load(write("good.mjs", "export const n = await new Promise((r) => setTimeout(r, 1, 7));"));
        JsModule bad =
                runtime.load(write("bad.mjs", "await new Promise((r) => setTimeout(r));\nthrow new Error('late');"));
        JsModule broken = runtime.load(write("broken.mjs", "export const = 1;"));

        assertThat(failureOf(bad.loaded())).isInstanceOf(ScriptException.class).hasMessage("Error: late");
        assertThat(failureOf(broken.loaded())).hasMessageContaining("SyntaxError");
        assertThat(good.get("n", Integer.class).join()).isEqualTo(7);
    }

    @Test
    void aRejectionCarriesItsCodeCauseAndLines() {
        JsModule app = module("""
                export async function fail() {
                  await null;
                  throw Object.assign(new TypeError('no', { cause: new Error('why') }), { code: 'E_NO' });
                }
                """);
        ScriptException error = (ScriptException) failureOf(app.call("fail", Void.class));
        assertThat(error).hasMessage("TypeError: no").hasRootCauseMessage("Error: why");
        assertThat(error.code()).isEqualTo("E_NO");
        assertThat(error.getStackTrace()[0].toString()).startsWith("<js>.fail(").endsWith("app.mjs:3)");
    }

    @Test
    void aHostsExceptionIsCatchableOrComesBackWithTheScriptsLines() {
        List<IOException> made = new ArrayList<>();
        Callable<String> save = () -> {
            made.add(new IOException("disk full"));
            throw made.get(made.size() - 1);
        };
        JsModule app = module(builder().global("save", save), """
                export function caught() { try { save(); } catch (error) { return error.stack; } }
                export async function uncaught() {
                  await null;
                  save();
                }
                """);
        assertThat(app.call("caught", String.class).join())
                .containsSubsequence("disk full", "CallsTest.java", "app.mjs:1");

        Throwable error = failureOf(app.call("uncaught", Void.class));
        assertThat(error).isSameAs(made.get(1));
        assertThat(List.of(error.getStackTrace()).toString())
                .containsSubsequence("CallsTest.java", "uncaught", "app.mjs:4");
    }

    @Test
    void onlyGrantedClassesAreReachable() {
        JsRuntime runtime = start(builder()
                .allowClass(AtomicInteger.class)
                .allowClass(Math.class)
                .global("secret", Runtime.getRuntime()));
        String script = """
                const counter = new (Java.type('java.util.concurrent.atomic.AtomicInteger'))(40);
                [counter.updateAndGet((n) => n + 2), Java.type('java.lang.Math').max(1, 2.5),
                 typeof counter.getClass, Object.keys(secret).length].join()
                """;
        assertThat(runtime.evaluate(script, String.class).join()).isEqualTo("42,2.5,undefined,0");
        assertThat(failureOf(runtime.evaluate("Java.type('java.lang.System')", Object.class)))
                .hasMessageContaining("restricted");
        assertThat(start(builder())
                        .evaluate("typeof Java + typeof Polyglot", String.class)
                        .join())
                .isEqualTo("undefinedundefined");
    }

    @Test
    void aHostCanTurnTheLoopItselfAndSharesItsMicrotasks() {
        List<String> seen = new ArrayList<>();
        Consumer<String> note = seen::add;
        try (EventLoop loop = EventLoop.builder().build();
                JsRuntime runtime = builder().global("note", note).join(loop)) {
            loop.resolved("java 1").thenAccept(note);
            CompletableFuture<Integer> result = runtime.evaluate(
                    "Promise.resolve('script').then(note); new Promise((r) => setImmediate(r, 5))", Integer.class);
            loop.resolved("java 2").thenAccept(note);
            assertThat(failureOf(result)).hasMessageContaining("blocked the loop");

            assertThat(loop.turn()).isFalse();

            assertThat(result).isCompletedWithValue(5);
            assertThat(seen).containsExactly("java 1", "script", "java 2");
        }
    }
}
