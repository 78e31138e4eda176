package dev.gyre.inspect.metrics;

import dev.gyre.EventLoop;
import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.ObservedRequest;
import dev.gyre.observe.ObservedTask;
import dev.gyre.observe.PoolTimes;
import dev.gyre.observe.Slot;
import dev.gyre.poll.PoolJob;
import dev.gyre.task.AsyncContext;
import dev.gyre.task.Dispatcher;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows each served request through the callbacks that it causes, and says where its time went. It gives each request
 * an async context, and so costs more than {@link LoopMetrics}.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class RequestSplits implements AutoCloseable {
    private static final long NONE = Long.MIN_VALUE;

    /** Times are by {@link System#nanoTime}. */
    interface Listener {
        default void began(ObservedRequest request, long start) {}

        default void spent(ObservedRequest request, RequestLedger.Part part, long from, long to) {}

        void ended(ObservedRequest request, RequestTime time);
    }

    private final Dispatcher dispatcher;
    private final LongPredicate mayFollowAt;
    private final Listener listener;
    private final Runnable stopObserving;
    /** On a served request, its ledger; on an outgoing one or a pool job, that of the request that waits for it. */
    private final Slot<RequestLedger> ledgers = new Slot<>();

    private @Nullable RequestLedger running;
    private long taskStart;
    private long earlierTasks;

    RequestSplits(EventLoop loop, Listener listener) {
        this(loop, loop::observe, start -> true, listener);
    }

    private RequestSplits(
            EventLoop loop, Function<LoopObserver, Runnable> observe, LongPredicate mayFollowAt, Listener listener) {
        this.mayFollowAt = mayFollowAt;
        this.dispatcher = loop.agenda().dispatcher();
        this.listener = listener;
        this.taskStart = dispatcher.isInCallback() ? System.nanoTime() : NONE;
        this.stopObserving = observe.apply(new Follower());
    }

    /** The listener hears of each request as it ends. It, this method and {@link #close} run on the loop's thread. */
    public static RequestSplits attach(EventLoop loop, Consumer<RequestTime> listener) {
        return attachThrough(loop, loop::observe, start -> true, listener);
    }

    /**
     * For a tool that passes the loop's events on by itself. It follows only the requests whose start passes the test.
     *
     * @hidden
     */
    public static RequestSplits attachThrough(
            EventLoop loop,
            Function<LoopObserver, Runnable> observe,
            LongPredicate mayFollowAt,
            Consumer<RequestTime> listener) {
        return new RequestSplits(loop, observe, mayFollowAt, (request, time) -> listener.accept(time));
    }

    @Override
    public void close() {
        dispatcher.checkThread();
        stopObserving.run();
    }

    private long busyUntil(long now) {
        return earlierTasks + (taskStart == NONE ? 0 : now - taskStart);
    }

    private @Nullable RequestLedger inContext() {
        return AsyncContext.get(dispatcher.context(), this) instanceof RequestLedger ledger && !ledger.hasEnded
                ? ledger
                : null;
    }

    private void enterContext(@Nullable RequestLedger ledger) {
        if (inContext() != ledger) {
            dispatcher.setContext(AsyncContext.with(dispatcher.context(), this, ledger));
        }
    }

    private void setRunning(@Nullable RequestLedger next, long now) {
        if (running == next) {
            return;
        }
        if (running != null) {
            running.settle(now, busyUntil(now));
            running.isRunning = false;
        }
        running = next;
        if (next != null) {
            next.settle(now, busyUntil(now));
            next.isRunning = true;
        }
    }

    /** While a request runs, what it waits for does not matter, so its account need not be brought up to date. */
    private void settleUnlessRunning(RequestLedger ledger) {
        if (!ledger.isRunning) {
            long now = dispatcher.eventTime();
            ledger.settle(now, busyUntil(now));
        }
    }

    /** The request in whose context new work starts. A microtask of its may be running in another's checkpoint. */
    private @Nullable RequestLedger starter() {
        RequestLedger ledger = inContext();
        if (ledger != null && !ledger.isRunning) {
            setRunning(ledger, dispatcher.eventTime());
        }
        return ledger;
    }

    private final class Follower implements LoopObserver {
        @Override
        public boolean hearsJobs() {
            return false;
        }

        @Override
        public void started(ObservedTask task) {
            long now = dispatcher.eventTime();
            if (taskStart == NONE) {
                taskStart = now;
            }
            RequestLedger waiter = ledgers.get(task);
            PoolTimes times = task.poolTimes();
            if (waiter != null && times != null) {
                waiter.settlePoolUntil(times.ended());
                forgetJob(task, waiter);
            }
            setRunning(inContext(), now);
        }

        @Override
        public void checkpointEnded() {
            if (taskStart != NONE && !dispatcher.isInCallback()) {
                long now = dispatcher.eventTime();
                setRunning(null, now);
                earlierTasks = busyUntil(now);
                taskStart = NONE;
            }
        }

        @Override
        public void scheduled(ObservedTask task) {
            RequestLedger ledger = task instanceof PoolJob<?> ? starter() : null;
            if (ledger != null) {
                ledger.poolJobs++;
                ledgers.set(task, ledger);
            }
        }

        @Override
        public void cancelled(ObservedTask task) {
            RequestLedger waiter = ledgers.get(task);
            if (waiter != null) {
                settleUnlessRunning(waiter);
                forgetJob(task, waiter);
            }
        }

        private void forgetJob(ObservedTask job, RequestLedger waiter) {
            waiter.poolJobs--;
            ledgers.set(job, null);
        }

        @Override
        public void requestStarted(ObservedRequest request) {
            if (request.isServed()) {
                // The first request of a task had arrived by the time that the task began.
                long now = running == null && taskStart != NONE ? taskStart : dispatcher.eventTime();
                RequestLedger ledger =
                        mayFollowAt.test(now) ? new RequestLedger(request, listener, now, busyUntil(now)) : null;
                enterContext(ledger);
                if (ledger != null) {
                    ledgers.set(request, ledger);
                    listener.began(request, now);
                }
                setRunning(ledger, now);
                return;
            }
            RequestLedger sender = starter();
            if (sender != null) {
                sender.outgoingRequests++;
                ledgers.set(request, sender);
            }
        }

        @Override
        public void requestContinued(ObservedRequest request) {
            RequestLedger ledger = ledgers.get(request);
            if (ledger != null && request.isServed()) {
                enterContext(ledger);
            }
            if (ledger != running) {
                setRunning(ledger, dispatcher.eventTime());
            }
        }

        @Override
        public void requestEnded(ObservedRequest request) {
            RequestLedger ledger = ledgers.get(request);
            if (ledger == null) {
                return;
            }
            if (request.isServed()) {
                long now = dispatcher.eventTime();
                ledger.settle(now, busyUntil(now));
                ledger.hasEnded = true;
                listener.ended(request, ledger.result());
            } else {
                settleUnlessRunning(ledger);
                ledger.outgoingRequests--;
            }
        }
    }
}
