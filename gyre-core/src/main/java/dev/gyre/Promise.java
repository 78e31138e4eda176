package dev.gyre;

import dev.gyre.observe.TaskKind;
import dev.gyre.task.AsyncContext;
import dev.gyre.task.Dispatcher;
import dev.gyre.task.Rejections;
import dev.gyre.task.Task;
import dev.gyre.time.Timer;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value or an error that comes later, with JavaScript's rules: every reaction is a microtask, and takes as many of
 * them as it does there. Use it on its loop's thread.
 *
 * <p>A rejection that has no handler by the end of the checkpoint is an error, unless it is a cancellation.
 */
public abstract class Promise<T extends @Nullable Object> extends Task {
    private static final byte PENDING = 0;
    private static final byte FULFILLED = 1;
    private static final byte REJECTED = 2;

    final EventLoop loop;
    private byte state = PENDING;
    private boolean handled;
    private @Nullable Object outcome;
    /** Newest first, linked through the reactions themselves. */
    private @Nullable Reaction<?> waiting;

    Promise(EventLoop loop, @Nullable AsyncContext context) {
        super(context);
        this.loop = loop;
    }

    public final <R extends @Nullable Object> Promise<R> then(Function<? super T, ? extends R> onValue) {
        return subscribe(new Reaction<>(this, Reaction.Step.MAP, onValue));
    }

    public final Promise<@Nullable Void> thenAccept(Consumer<? super T> onValue) {
        return subscribe(new Reaction<>(this, Reaction.Step.ACCEPT, onValue));
    }

    /** The result follows the promise that {@code onValue} returns. */
    public final <R extends @Nullable Object> Promise<R> thenCompose(
            Function<? super T, ? extends Promise<? extends R>> onValue) {
        return subscribe(new Reaction<>(this, Reaction.Step.COMPOSE, onValue));
    }

    /** JavaScript's {@code catch}. */
    public final Promise<T> catching(Function<Throwable, ? extends T> onError) {
        return subscribe(new Reaction<>(this, Reaction.Step.CATCH, onError));
    }

    /** The result follows the promise that {@code onError} returns. */
    public final Promise<T> catchingCompose(Function<Throwable, ? extends Promise<? extends T>> onError) {
        return subscribe(new Reaction<>(this, Reaction.Step.CATCH_COMPOSE, onError));
    }

    /** One reaction for both outcomes. The error is null if the promise was fulfilled. */
    public final <R extends @Nullable Object> Promise<R> handle(
            BiFunction<@Nullable T, @Nullable Throwable, ? extends R> onOutcome) {
        return subscribe(new Reaction<>(this, Reaction.Step.HANDLE, onOutcome));
    }

    /** JavaScript's {@code finally}. The action also runs if the result is cancelled. */
    public final Promise<T> andFinally(Runnable action) {
        return subscribe(new Reaction<>(this, Reaction.Step.FINALLY, action));
    }

    /** Rejects with {@link TimeoutException} if this has not settled in time, and cancels what then serves nobody. */
    public final Promise<T> timeout(Duration limit) {
        Deferred<T> result = loop.deferred();
        Promise<?> reaction = whenSettled(() -> result.settleAs(this));
        Timer timer = loop.setTimeout(
                () -> {
                    result.reject(new TimeoutException("The promise did not settle within " + limit + "."));
                    reaction.cancel();
                },
                limit);
        // Runs on cancellation too. Marked handled because an error reaches the caller through the result.
        reaction.andFinally(timer::cancel).markHandled();
        result.onCancel(reaction::cancel);
        return result;
    }

    /**
     * Rejects this with {@link CancellationException}, along with each promise up the chain that nothing else waits
     * for, and stops the work behind them. Returns false if it had already settled.
     */
    public final boolean cancel() {
        loop.dispatcher.checkThread();
        if (state != PENDING) {
            return false;
        }
        CancellationException reason = new CancellationException("The promise was cancelled.");
        Promise<?> next = this;
        while (next != null) {
            next.fail(reason);
            next = next.abandon();
        }
        return true;
    }

    /** A future that any thread may wait for or cancel. It fails if the loop ends first. */
    public final CompletableFuture<T> toFuture() {
        CompletableFuture<T> future = new LoopFuture<>(loop.dispatcher);
        Futures.forward(loop, this, future);
        return future;
    }

    public final boolean isPending() {
        return state == PENDING;
    }

    public final boolean isFulfilled() {
        return state == FULFILLED;
    }

    public final boolean isRejected() {
        return state == REJECTED;
    }

    @Override
    public final TaskKind kind() {
        return TaskKind.MICROTASK;
    }

    @Override
    public final String toString() {
        return "Promise[" + (state == PENDING ? "pending" : (state == REJECTED ? "rejected: " : "") + outcome) + "]";
    }

    /** Stops the work behind a cancelled promise. Returns the promise to cancel next, if any. */
    abstract @Nullable Promise<?> abandon();

    @SuppressWarnings({"unchecked", "NullAway"}) // Null only where T is nullable.
    final T value() {
        return (T) outcome;
    }

    final Throwable reason() {
        return (Throwable) Objects.requireNonNull(outcome);
    }

    /** Runs the action on either outcome, which counts as handling a rejection. */
    final Promise<@Nullable Void> whenSettled(Runnable action) {
        return subscribe(new Reaction<>(this, Reaction.Step.NOTIFY, action));
    }

    final <R extends @Nullable Object> Reaction<R> subscribe(Reaction<R> reaction) {
        Dispatcher dispatcher = loop.dispatcher;
        dispatcher.checkThread();
        dispatcher.scheduled(reaction);
        if (state == PENDING) {
            handled = true;
            reaction.nextWaiting = waiting;
            waiting = reaction;
        } else {
            markHandled();
            dispatcher.microtasks().add(reaction);
        }
        return reaction;
    }

    /** Returns whether this promise is left pending with nothing waiting for it. */
    final boolean unsubscribe(Reaction<?> reaction) {
        if (waiting == reaction) {
            waiting = reaction.nextWaiting;
        } else {
            Reaction<?> newer = waiting;
            while (newer != null && newer.nextWaiting != reaction) {
                newer = newer.nextWaiting;
            }
            if (newer != null) {
                newer.nextWaiting = reaction.nextWaiting;
            }
        }
        reaction.nextWaiting = null;
        return waiting == null;
    }

    final void markHandled() {
        handled = true;
        if (state == REJECTED) {
            Rejections rejections = loop.dispatcher.rejections();
            if (rejections.latest() instanceof RejectionReport report && report.promise == this) {
                rejections.withdrawLatest();
            }
        }
    }

    final boolean fulfil(@Nullable Object value) {
        return settleOnce(FULFILLED, value);
    }

    final boolean fail(Throwable reason) {
        boolean settled = settleOnce(REJECTED, reason);
        if (settled && !handled && !(reason instanceof CancellationException)) {
            loop.dispatcher.rejections().noteUnhandled(new RejectionReport(this));
        }
        return settled;
    }

    final void settleAs(Promise<?> settled) {
        if (settled.isRejected()) {
            fail(settled.reason());
        } else {
            fulfil(settled.outcome);
        }
    }

    private boolean settleOnce(byte newState, @Nullable Object newOutcome) {
        if (state != PENDING) {
            return false;
        }
        state = newState;
        outcome = newOutcome;
        Reaction<?> reaction = waiting;
        waiting = null;
        if (reaction != null && reaction.nextWaiting != null) {
            reaction = oldestFirst(reaction);
        }
        while (reaction != null) {
            Reaction<?> next = reaction.nextWaiting;
            reaction.nextWaiting = null;
            loop.dispatcher.microtasks().add(reaction);
            reaction = next;
        }
        return true;
    }

    private static @Nullable Reaction<?> oldestFirst(Reaction<?> newest) {
        Reaction<?> reversed = null;
        Reaction<?> reaction = newest;
        while (reaction != null) {
            Reaction<?> older = reaction.nextWaiting;
            reaction.nextWaiting = reversed;
            reversed = reaction;
            reaction = older;
        }
        return reversed;
    }

    private static final class RejectionReport extends Task {
        private final Promise<?> promise;

        RejectionReport(Promise<?> promise) {
            super(promise.loop.dispatcher.context());
            this.promise = promise;
        }

        @Override
        public TaskKind kind() {
            return TaskKind.REJECTION;
        }

        @Override
        protected void run() {
            if (!promise.handled) {
                throw new UnhandledRejectionException(promise.reason());
            }
        }
    }
}
