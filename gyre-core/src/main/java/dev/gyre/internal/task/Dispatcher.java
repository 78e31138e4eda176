package dev.gyre.internal.task;

import dev.gyre.observe.Phase;
import dev.gyre.spi.observe.CallSites;
import dev.gyre.spi.observe.LoopObserver;
import dev.gyre.spi.observe.TaskKind;
import org.jspecify.annotations.Nullable;

/**
 * The one door to user code: it sets the async context, tells the observer, routes errors and runs the checkpoint. Only
 * {@link #stop} and {@link #isStopping} may be called from another thread.
 */
public final class Dispatcher {
    private final LoopThread thread = new LoopThread();
    private final Jobs jobs = new Jobs(this);
    private final Failures failures = new Failures(this::stop, this::leftUncaught);
    private final Observers observers = new Observers(this::observersChanged);
    /** The observers, if there are any. */
    private @Nullable LoopObserver observer;

    private @Nullable AsyncContext context;
    private boolean inCallback;
    private boolean skipsCheckpointAfterThrow;
    private volatile boolean stopping;

    public LoopThread thread() {
        return thread;
    }

    public Jobs jobs() {
        return jobs;
    }

    public Failures failures() {
        return failures;
    }

    /** As in Node, a task that throws then loses its checkpoint, unless it is the main task. */
    public void skipCheckpointAfterThrow() {
        skipsCheckpointAfterThrow = true;
    }

    /** Runs a task and then the checkpoint. */
    public void invoke(Task task) {
        if (run(task) || !skipsCheckpointAfterThrow || task.kind() == TaskKind.MAIN) {
            checkpoint();
        }
    }

    /** Runs a task with no checkpoint. Returns false if it threw and the error was handled. */
    public boolean run(Task task) {
        checkNotStopping();
        return runEvenIfStopping(task);
    }

    /** For a task that has left its queue and is owed a run, whatever another thread asks meanwhile. */
    public boolean runEvenIfStopping(Task task) {
        setContext(task.context);
        boolean wasInCallback = inCallback;
        inCallback = true;
        if (observer != null) {
            observer.started(task);
        }
        try {
            task.run();
            return true;
        } catch (Throwable error) {
            failures.reportUncaught(error);
            return false;
        } finally {
            inCallback = wasInCallback;
            if (observer != null) {
                observer.ended(task);
            }
        }
    }

    /** Runs the {@link Jobs}, and ends the turn of the task that came before. */
    public void checkpoint() {
        if (!jobs.isEmpty()) {
            drainJobs();
        }
        setContext(null);
        if (observer != null) {
            observer.checkpointEnded();
        }
    }

    /** Runs the jobs that a throw has left over, if there are any. */
    public void finishCheckpoint() {
        if (!jobs.isEmpty()) {
            checkpoint();
        }
    }

    /** A checkpoint that the running task asks for, as a browser has after each listener of an event. */
    public void checkpointWithinTask() {
        AsyncContext outer = context;
        boolean wasInCallback = inCallback;
        try {
            if (!jobs.isEmpty()) {
                drainJobs();
            }
        } finally {
            inCallback = wasInCallback;
            setContext(outer);
        }
    }

    private void drainJobs() {
        inCallback = true;
        try {
            jobs.drain();
        } finally {
            inCallback = false;
        }
    }

    public void stop() {
        stopping = true;
    }

    public boolean isStopping() {
        return stopping;
    }

    public void checkNotStopping() {
        if (stopping) {
            throw new LoopStopped();
        }
    }

    /** Runs a task that is owed even though the loop has stopped. No checkpoint follows. */
    public void runAfterStop(Task task) {
        setContext(task.context);
        try {
            task.run();
        } catch (LoopStopped | TaskAbandoned alreadyStopped) {
            // The task ended early, as it asked to.
        } catch (Throwable error) {
            failures.fail(error);
        }
    }

    public void scheduled(Task task) {
        if (observer != null) {
            observer.scheduled(task);
        }
    }

    public void cancelled(Task task) {
        if (observer != null) {
            observer.cancelled(task);
        }
    }

    private void leftUncaught(Throwable error) {
        if (observer != null) {
            // The loop's own report of a rejection has no line of the user's, but its cause has.
            boolean hasLines = !CallSites.of(error.getStackTrace()).isEmpty();
            Throwable thrown = hasLines || error.getCause() == null ? error : error.getCause();
            observer.uncaught(thrown.toString(), CallSites.of(thrown.getStackTrace()));
        }
    }

    public void phaseStarted(Phase phase) {
        if (observer != null) {
            observer.phaseStarted(phase);
        }
    }

    public boolean isInCallback() {
        return inCallback;
    }

    public @Nullable AsyncContext context() {
        return context;
    }

    public void setContext(@Nullable AsyncContext next) {
        // The context seldom changes, and a store costs a collector barrier.
        if (context != next) {
            context = next;
        }
    }

    /** Where to report an event: all the observers as one, or null if there is none. */
    public @Nullable LoopObserver observer() {
        return observer;
    }

    /** For an observer in the midst of an event: its {@link System#nanoTime}, which is read once for all of them. */
    public long eventTime() {
        return observers.eventTime();
    }

    /** Returns the way to remove it. */
    public Runnable addObserver(LoopObserver added) {
        observers.add(added);
        return () -> observers.remove(added);
    }

    private void observersChanged() {
        jobs.setObserved(observers.hearsJobs());
        observer = observers.isEmpty() ? null : observers;
    }
}
