package dev.gyre;

import dev.gyre.observe.CallSites;
import dev.gyre.observe.Rejection;
import dev.gyre.observe.TaskKind;
import dev.gyre.task.AsyncContext;
import dev.gyre.task.Dispatcher;
import dev.gyre.task.Rejections;
import dev.gyre.task.Task;
import dev.gyre.time.Timer;
import java.time.Duration;
import java.util.List;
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
    /** The oldest of a list linked through the reactions themselves. */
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
        Timer timer = loop.setTimeout(
                () -> result.giveUp(new TimeoutException("The promise did not settle within " + limit + ".")), limit);
        Promise<?> reaction = whenSettled(() -> {
            timer.cancel();
            result.settleAs(this);
        });
        result.onCancel(() -> {
            timer.cancel();
            reaction.cancel();
        });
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
        loop.cancellations.cancel(this);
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

    final void checkBelongsTo(EventLoop expected) {
        if (loop != expected) {
            throw new IllegalArgumentException("That promise belongs to another loop. Bridge it with toFuture().");
        }
    }

    /** Runs the action on either outcome, which counts as handling a rejection. */
    final Reaction<@Nullable Void> whenSettled(Runnable action) {
        return subscribe(new Reaction<>(this, Reaction.Step.NOTIFY, action));
    }

    final <R extends @Nullable Object> Reaction<R> subscribe(Reaction<R> reaction) {
        Dispatcher dispatcher = loop.dispatcher;
        dispatcher.checkThread();
        dispatcher.scheduled(reaction);
        if (state == PENDING) {
            handled = true;
            if (waiting == null) {
                waiting = reaction;
            } else {
                appendWaiting(waiting, reaction);
            }
        } else {
            markHandled();
            loop.microtasks.add(reaction);
        }
        return reaction;
    }

    private static void appendWaiting(Reaction<?> oldest, Reaction<?> reaction) {
        Reaction<?> newest = oldest.older == null ? oldest : oldest.older;
        newest.newer = reaction;
        reaction.older = newest;
        oldest.older = reaction;
    }

    /** Takes a reaction out of the waiting list. Returns whether nothing is left waiting. */
    final boolean unsubscribe(Reaction<?> reaction) {
        Reaction<?> oldest = Objects.requireNonNull(waiting);
        Reaction<?> older = reaction.older;
        Reaction<?> newer = reaction.newer;
        if (reaction == oldest) {
            waiting = newer;
        } else {
            Objects.requireNonNull(older).newer = newer;
        }
        (newer == null ? oldest : newer).older = older;
        reaction.older = null;
        reaction.newer = null;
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

    void settleAs(Promise<?> settled) {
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
        if (reaction != null) {
            loop.microtasks.add(reaction);
            if (reaction.older != null) {
                queueNewer(reaction);
            }
        }
        return true;
    }

    private void queueNewer(Reaction<?> oldest) {
        for (Reaction<?> next = oldest.unlink(); next != null; next = next.unlink()) {
            loop.microtasks.add(next);
        }
    }

    private static final class RejectionReport extends Task implements Rejection.Report {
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
        public @Nullable Rejection rejection() {
            Throwable reason = promise.reason();
            return promise.handled
                    ? null
                    : new Rejection(reason.toString(), List.of(), CallSites.of(reason.getStackTrace()), promise);
        }

        @Override
        protected void run() {
            if (!promise.handled) {
                throw new UnhandledRejectionException(promise.reason());
            }
        }
    }
}
