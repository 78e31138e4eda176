package dev.gyre;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A promise that its maker settles. Hand it out as a {@link Promise}. Only the first outcome counts. */
public final class Deferred<T extends @Nullable Object> extends Promise<T> {
    private @Nullable Runnable canceller;

    Deferred(EventLoop loop) {
        super(loop, null);
    }

    /** Returns false if the promise had already settled or been cancelled. */
    public boolean resolve(T value) {
        return settle(value, null);
    }

    /** Returns false if the promise had already settled or been cancelled. */
    public boolean reject(Throwable reason) {
        return settle(null, Objects.requireNonNull(reason, "reason"));
    }

    /** Rejects if there is an error, and resolves otherwise. */
    public boolean settle(@Nullable T value, @Nullable Throwable error) {
        loop.dispatcher.checkThread();
        if (!isPending()) {
            // A cancellation that is still spreading needs the canceller.
            return false;
        }
        canceller = null;
        return error == null ? fulfil(value) : fail(error);
    }

    /** Sets what stops the work if the promise is cancelled. */
    public Deferred<T> onCancel(Runnable stopWork) {
        loop.dispatcher.checkThread();
        if (isPending()) {
            canceller = stopWork;
        }
        return this;
    }

    /** Rejects, and stops the work as a cancellation would. */
    void giveUp(Throwable reason) {
        if (fail(reason)) {
            abandon();
        }
    }

    @Override
    void settleAs(Promise<?> settled) {
        canceller = null;
        super.settleAs(settled);
    }

    @Override
    @Nullable
    Promise<?> abandon() {
        Runnable stopWork = canceller;
        canceller = null;
        if (stopWork != null) {
            stopWork.run();
        }
        return null;
    }

    @Override
    protected void run() {
        throw new AssertionError("Only a reaction is ever queued.");
    }
}
