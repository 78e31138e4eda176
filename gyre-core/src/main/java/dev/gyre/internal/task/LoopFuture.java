package dev.gyre.internal.task;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that only a loop can complete, so the loop's own thread must not wait for it or for its dependents. */
public final class LoopFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    /** The loop, or the set of loops, that completes a future. */
    public interface Producer {
        /** Throws if the calling thread could wait for itself. */
        void checkMayWait();
    }

    private final Producer producer;

    public LoopFuture(Producer producer) {
        this.producer = producer;
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new LoopFuture<>(producer);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        checkMayWait();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        checkMayWait();
        return super.get(timeout, unit);
    }

    @Override
    public T join() {
        checkMayWait();
        return super.join();
    }

    private void checkMayWait() {
        if (!isDone()) {
            producer.checkMayWait();
        }
    }
}
