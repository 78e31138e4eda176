package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndingTest extends Embedded {
    private static final String ENDLESS = """
            export function loop() { started(); while (true) {} }
            export async function microtasks() { started(); for (;;) await null; }
            export function sleep() { started(); try { block(); } catch { while (true) {} } }
            """;

    private final CountDownLatch started = new CountDownLatch(1);

    private RuntimeBuilder impatient() {
        Callable<Boolean> block = () -> new CountDownLatch(1).await(1, TimeUnit.HOURS);
        return builder().grace(Duration.ofMillis(50)).global("block", block).global("started", (Runnable)
                started::countDown);
    }

    @Test
    void exitEndsOnlyThatRuntimeAndGivesItsStatus() {
        JsRuntime runtime = start(builder());
        CompletableFuture<Object> waiting = runtime.evaluate("new Promise(() => {})", Object.class);

        Throwable error = failureOf(runtime.evaluate("process.exit(3)", Object.class));

        assertThat(error)
                .isInstanceOfSatisfying(
                        RuntimeEndedException.class,
                        ended -> assertThat(ended.status()).isEqualTo(3));
        assertThat(failureOf(waiting)).isSameAs(error);
        assertThat(runtime.exited().join()).isEqualTo(3);
        assertThat(failureOf(runtime.evaluate("1", Object.class))).isSameAs(error);
    }

    @ParameterizedTest
    @ValueSource(strings = {"setTimeout(() => { throw new Error('lost') })", "Promise.reject(new Error('lost'))"})
    void anUncaughtErrorReachesJavaUnlessAHandlerTakesIt(String fault) {
        JsRuntime crashing = start(builder());
        assertThat(failureOf(crashing.evaluate(fault + "; new Promise(() => {})", Object.class)))
                .isInstanceOf(RuntimeEndedException.class)
                .hasRootCauseMessage("Error: lost");
        assertThat(crashing.exited().join()).isEqualTo(1);
        assertThat(crashing.failure().orElseThrow()).hasMessage("Error: lost");
        assertThat(log).anyMatch(line -> line.startsWith("WARNING") && line.contains("lost"));

        CompletableFuture<Throwable> taken = new CompletableFuture<>();
        JsRuntime surviving = start(builder().onError(taken::complete));
        surviving.evaluate(fault + "; 0", Object.class).join();
        assertThat(taken.join()).hasMessage("Error: lost");
        assertThat(surviving.evaluate("1", Integer.class).join()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop", "microtasks", "sleep"})
    void aCancelStopsAScriptThatWillNotYield(String export) throws InterruptedException {
        JsRuntime runtime = start(impatient());
        CompletableFuture<Void> call = runtime.load(write("app.mjs", ENDLESS)).call(export, Void.class);
        started.await();

        call.cancel(true);

        assertThat(failureOf(call)).isInstanceOf(CancellationException.class);
        assertThat(runtime.exited().join()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop", "microtasks", "sleep"})
    void aDeadlineDoesTooAndTheHostsLoopGoesOn(String export) {
        try (EventLoop loop = EventLoop.builder().start("host")) {
            JsRuntime runtime = impatient().deadline(Duration.ofMillis(300)).join(loop);
            JsModule app = runtime.load(write("app.mjs", ENDLESS)).loaded().join();

            assertThat(failureOf(app.call(export, Void.class))).isInstanceOf(TimeoutException.class);
            assertThat(runtime.exited().join()).isEqualTo(1);

            assertThat(loop.submit(() -> loop.delay(Duration.ofMillis(2)).then(elapsed -> "alive"))
                            .join())
                    .isEqualTo("alive");
            assertThat(builder().join(loop).evaluate("6 * 7", Integer.class).join())
                    .isEqualTo(42);
        }
    }

    @Test
    void aCancelAbortsTheSignalAndSparesABusyCallThatIsStillWanted() throws InterruptedException {
        JsModule app = module(impatient().grace(Duration.ofMillis(200)), """
                let reason;
                export const wait = (signal) => new Promise(() => signal.onabort = () => reason = signal.reason.name);
                export function work() { started(); for (const end = Date.now() + 600; Date.now() < end; ); return 'done'; }
                export const why = () => reason;
                """);
        app.loaded().join();
        CompletableFuture<Void> waiting = app.call("wait", Void.class, JsRuntime.SIGNAL);
        CompletableFuture<String> working = app.call("work", String.class);
        started.await();

        waiting.cancel(false);

        assertThat(working.join()).isEqualTo("done");
        assertThat(app.call("why", String.class).join()).isEqualTo("AbortError");
    }

    @Test
    void closeFreesWhatTheScriptHeldOnTheHostsLoop() {
        try (EventLoop loop = EventLoop.builder().start("host")) {
            JsRuntime runtime = builder()
                    .allowNetwork("127.0.0.1")
                    .global("never", new CompletableFuture<>())
                    .join(loop);
            String holding = """
                    const net = process.getBuiltinModule('net');
                    setInterval(() => {}, 1);
                    new Promise((done) => net.createServer(() => done('open')).listen(0, '127.0.0.1', function () {
                      net.connect(this.address().port, '127.0.0.1');
                    }))
                    """;
            assertThat(runtime.evaluate(holding, String.class).join()).isEqualTo("open");
            assertThat(holdsOf(loop)).contains("Timeout", "CompletionStage").hasSizeGreaterThan(4);

            runtime.close();

            assertThat(holdsOf(loop)).containsExactly("Inbox");
        }
    }

    private static List<String> holdsOf(EventLoop loop) {
        return loop.submit(() -> loop.resolved(loop.keptAliveBy())).join();
    }

    @Test
    void nothingOfAScriptRunsAfterItsExitOnTheHostsLoop() {
        try (EventLoop loop = EventLoop.builder().start("host")) {
            JsRuntime runtime = builder().join(loop);
            String script = """
                    const late = () => console.log('late');
                    queueMicrotask(late); Promise.reject(1).finally(late); setImmediate(late); process.exit(2);
                    """;
            assertThat(failureOf(runtime.evaluate(script, Void.class))).hasMessageContaining("status 2");
            assertThat(runtime.exited().join()).isEqualTo(2);
            assertThat(holdsOf(loop)).containsExactly("Inbox");
            assertThat(log).doesNotContain("INFO late");
        }
    }
}
