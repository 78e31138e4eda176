package dev.gyre.js;

import dev.gyre.js.internal.life.Blueprint;
import dev.gyre.js.internal.life.Pool;
import dev.gyre.js.internal.life.PoolMeters;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runtimes that share parsed and compiled code, and no globals. A call goes to the least busy one, or waits in a
 * bounded queue. A runtime that ends is replaced. Any thread may use it.
 */
public final class JsPool implements AutoCloseable {
    /**
     * A pool at one moment. The counts run from its start, and take in a call just after its future has completed.
     *
     * @param warmRuntimes that take calls now
     * @param openCalls calls and streams that runtimes have now
     * @param queued calls that wait for a runtime now
     * @param calls that have finished, in any way
     * @param failures calls that failed, timeouts and rejections included
     * @param timeouts calls that passed their deadline
     * @param rejections calls that found the pool full
     * @param restarts warm runtimes that ended and were replaced
     * @param reloads that took effect
     */
    public record Stats(
            int warmRuntimes,
            int openCalls,
            int queued,
            long calls,
            long failures,
            long timeouts,
            long rejections,
            long restarts,
            long reloads) {}

    /**
     * A call or stream that has ended.
     *
     * @param time from when it was made, so its wait in the queue is included
     * @param error null if it succeeded
     */
    public record FinishedCall(
            String export, Duration time, @Nullable Throwable error) {}

    private final Pool pool;

    private JsPool(Pool pool) {
        this.pool = pool;
    }

    /** Completes when every runtime has warmed up, or with the first error of a warm-up. Calls may come sooner. */
    public CompletableFuture<JsPool> ready() {
        return pool.ready().thenApply(warm -> this);
    }

    /** Whether its first warm-up is over, a warm runtime takes calls, and it is not draining or closed. */
    public boolean isReady() {
        return pool.isReady();
    }

    public JsModule load(Path file) {
        return load(file.toAbsolutePath().toUri().toString());
    }

    /** Each runtime loads the module at its first call, unless its warm-up did. */
    public JsModule load(String specifier) {
        return new JsModule(pool, specifier);
    }

    /** How many calls wait for a runtime. */
    public int queued() {
        return pool.queued();
    }

    /** How many runtimes are warm and taking calls. */
    public int warmRuntimes() {
        return pool.warmRuntimes();
    }

    public Stats stats() {
        PoolMeters meters = pool.meters();
        return new Stats(
                pool.warmRuntimes(),
                pool.openCalls(),
                pool.queued(),
                meters.calls.sum(),
                meters.failures.sum(),
                meters.timeouts.sum(),
                meters.rejections.sum(),
                meters.restarts.sum(),
                meters.reloads.sum());
    }

    /** Tells the listener of each call that ends from now on, on the thread that ended it. It must be quick. */
    public void onCall(Consumer<FinishedCall> listener) {
        Objects.requireNonNull(listener, "listener");
        pool.meters()
                .listen((export, nanos, error) ->
                        listener.accept(new FinishedCall(export, Duration.ofNanos(nanos), error)));
    }

    /**
     * Starts new runtimes, which warm up and load the pool's modules from their files as they are now. The future
     * completes when they have taken over; each old runtime finishes its open calls and is closed. If the new code does
     * not load, or the future is cancelled or timed out, the old runtimes go on serving.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage that whenComplete derives carries nothing new.
    public CompletableFuture<JsPool> reload() {
        CompletableFuture<?> reload = pool.reload();
        CompletableFuture<JsPool> outcome = reload.thenApply(done -> this);
        outcome.whenComplete((result, error) -> reload.cancel(false));
        return outcome;
    }

    /** Refuses new calls, and closes the pool once the open and waiting ones have finished. The future completes then. */
    public CompletableFuture<@Nullable Void> drain() {
        return pool.drain();
    }

    /** Waits up to this long for {@link #drain}, and then closes the pool whatever is still open. */
    public void close(Duration patience) {
        try {
            // Through a plain future, which the pool's own loops may wait for too.
            CompletableFuture.allOf(drain()).get(TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException stillOpen) {
            // Closing fails those calls.
        } finally {
            close();
        }
    }

    /** Closes every runtime, and fails the calls that are open or waiting. */
    @Override
    public void close() {
        pool.close();
    }

    /** The settings of a pool. {@link RuntimeBuilder#pool} makes one. */
    public static final class Builder {
        private final Blueprint blueprint;
        private String name = "gyre-js";
        private int size = Runtime.getRuntime().availableProcessors();
        private int callsPerRuntime = 64;
        private int queueLimit = 1024;
        private Function<JsRuntime, ? extends CompletionStage<?>> warmUp = runtime -> runtime.evaluate("", Void.class);

        Builder(Blueprint blueprint) {
            this.blueprint = blueprint;
        }

        /** A thread is called {@code NAME-2} while it runs the second runtime. {@code gyre-js} by default. */
        public Builder name(String name) {
            this.name = Objects.requireNonNull(name, "name");
            return this;
        }

        /** One runtime for each core by default. */
        public Builder size(int runtimes) {
            this.size = atLeast(1, runtimes, "size");
            return this;
        }

        /** How many calls may be open in one runtime at a time. 64 by default. */
        public Builder callsPerRuntime(int calls) {
            this.callsPerRuntime = atLeast(1, calls, "callsPerRuntime");
            return this;
        }

        /** How many calls may wait; more fail with {@link RejectedExecutionException}. 1,024 by default. */
        public Builder queueLimit(int calls) {
            this.queueLimit = atLeast(0, calls, "queueLimit");
            return this;
        }

        /** Runs for each new runtime, which takes no call of the pool until the stage has completed. No deadline applies meanwhile. */
        public Builder warmUp(Function<JsRuntime, ? extends CompletionStage<?>> step) {
            this.warmUp = step;
            return this;
        }

        public JsPool start() {
            Function<JsRuntime, ? extends CompletionStage<?>> step = warmUp;
            Pool pool = new Pool(
                    blueprint,
                    new Pool.Plan(
                            name, size, callsPerRuntime, queueLimit, program -> step.apply(new JsRuntime(program))));
            pool.start();
            return new JsPool(pool);
        }

        private static int atLeast(int least, int value, String name) {
            if (value < least) {
                throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value + ".");
            }
            return value;
        }
    }
}
