package dev.gyre;

import dev.gyre.observe.CallSites;
import dev.gyre.task.Dispatcher;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that only a loop can complete, so the loop's own thread must not wait for it or for its dependents. */
public final class LoopFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Dispatcher dispatcher;

    public LoopFuture(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new LoopFuture<>(dispatcher);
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
        if (!isDone() && dispatcher.isOwnThread()) {
            throw new IllegalStateException(CallSites.JAVA.caller()
                    + " blocked the loop's thread on a result that only the loop can produce."
                    + " Continue with then(...) instead.");
        }
    }
}
