package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolTest extends Embedded {
    private Path app() {
        return write("app.mjs", """
                globalThis.id ??= Math.random();
                export const double = (n) => new Promise((done) => setImmediate(done, [n * 2, id]));
                export const wait = (stage) => stage;
                export const die = () => process.exit(4);
                """);
    }

    @Test
    void twoHundredThreadsShareTwoRuntimesThatShareNoGlobals() {
        ExecutorService threads = Executors.newFixedThreadPool(200);
        try (JsPool pool = builder().pool().size(2).callsPerRuntime(4).start()) {
            JsModule app = pool.ready().join().load(app());
            List<CompletableFuture<double[]>> calls = IntStream.range(0, 400)
                    .mapToObj(n -> CompletableFuture.supplyAsync(
                            () -> app.call("double", double[].class, n).join(), threads))
                    .toList();
            assertThat(calls.stream().mapToInt(call -> (int) call.join()[0]))
                    .containsExactlyElementsOf(
                            IntStream.range(0, 400).map(n -> n * 2).boxed().toList());
            assertThat(calls.stream().map(call -> call.join()[1]).distinct()).hasSize(2);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void theQueueIsBoundedAndACancelledCallLeavesIt() {
        try (JsPool pool =
                builder().pool().size(1).callsPerRuntime(1).queueLimit(1).start()) {
            JsModule app = pool.load(app()).loaded().join();
            CompletableFuture<String> gate = new CompletableFuture<>();
            CompletableFuture<String> running = app.call("wait", String.class, gate);
            while (pool.queued() > 0) {
                Thread.onSpinWait();
            }
            CompletableFuture<String> queued = app.call("wait", String.class, "cancelled");
            assertThat(failureOf(app.call("wait", String.class, "refused")))
                    .isInstanceOf(RejectedExecutionException.class);

            queued.cancel(false);
            CompletableFuture<String> next = app.call("wait", String.class, "next");
            gate.complete("first");

            assertThat(running.join() + " " + next.join()).isEqualTo("first next");
        }
    }

    @Test
    void aRuntimeThatDiesIsReplacedAndWarmedAndCallsThatHadNotStartedMoveOn() {
        AtomicInteger warmUps = new AtomicInteger();
        Path file = app();
        try (JsPool pool = builder()
                .pool()
                .size(1)
                .warmUp(runtime -> runtime.load(file).loaded().thenRun(warmUps::incrementAndGet))
                .start()) {
            JsModule app = pool.load(file).loaded().join();
            CompletableFuture<Void> fatal = app.call("die", Void.class);
            CompletableFuture<String> behind = app.call("wait", String.class, "served");

            assertThat(failureOf(fatal)).hasMessageContaining("status 4");
            assertThat(behind.join()).isEqualTo("served");
            assertThat(warmUps).hasValue(2);
        }
    }

    @Test
    void aFailedWarmUpIsReportedToThoseWhoWait() {
        try (JsPool pool = builder()
                .pool()
                .size(1)
                .warmUp(runtime -> runtime.evaluate("throw new Error('cold')", Void.class))
                .start()) {
            JsModule app = pool.load(app());
            assertThat(failureOf(pool.ready())).hasMessage("Error: cold");
            assertThat(failureOf(app.loaded())).hasRootCauseMessage("Error: cold");
        }
    }
}
