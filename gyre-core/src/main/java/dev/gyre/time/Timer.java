package dev.gyre.time;

import dev.gyre.observe.TaskKind;
import dev.gyre.task.Task;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval. Use it on the loop's thread. */
public abstract class Timer extends Task {
    private final Timers timers;
    final long duration;
    final boolean repeats;
    long start;
    int slot;
    boolean referenced = true;
    boolean cancelled;
    /** True from its start until its last callback has returned. */
    boolean active;

    @Nullable
    TimerList list;

    /** {@link Timers#start} starts it. */
    protected Timer(Timers timers, long delayNanos, boolean repeats) {
        super(timers.dispatcher.context());
        this.timers = timers;
        this.duration = timers.durationFor(delayNanos);
        this.repeats = repeats;
    }

    /** Lets go of the callback, which will not run again. */
    protected abstract void release();

    @Override
    public final TaskKind kind() {
        return repeats ? TaskKind.INTERVAL : TaskKind.TIMEOUT;
    }

    @Override
    public final long due() {
        return timers.dueTime(this);
    }

    @Override
    public final long delay() {
        return duration;
    }

    /** Stops the timer for good, even if it is already due. */
    public final void cancel() {
        timers.dispatcher.checkThread();
        if (!cancelled) {
            cancelled = true;
            timers.cancel(this);
            dropContext();
            release();
        }
    }

    /** Restarts the delay from now. This revives a timeout that has fired, but not a cancelled timer. */
    public final Timer refresh() {
        if (!active) {
            // As in Node, a timer that had ended now belongs to whoever starts it again.
            setContext(timers.dispatcher.context());
        }
        timers.start(this);
        return this;
    }

    public final Timer ref() {
        timers.setReferenced(this, true);
        return this;
    }

    /** Lets the loop end without waiting for this timer. It still fires while other work keeps the loop alive. */
    public final Timer unref() {
        timers.setReferenced(this, false);
        return this;
    }

    public final boolean hasRef() {
        return referenced;
    }

    /** Whether the callback will run after any run that is under way. */
    protected final boolean willRunAgain() {
        return list != null || (repeats && !cancelled);
    }

    /** Whether the callback is running or will run. */
    public final boolean isActive() {
        return active;
    }
}
