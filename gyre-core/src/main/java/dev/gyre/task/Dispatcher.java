package dev.gyre.task;

import dev.gyre.observe.CallSites;
import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.Phase;
import dev.gyre.observe.TaskKind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one door to user code: it sets the async context, tells the observer, routes errors and runs the checkpoint. Only
 * {@link #stop} and {@link #isStopping} may be called from another thread.
 */
public final class Dispatcher {
    private final Thread owner;
    /** The owner, until the loop has ended. */
    private @Nullable Thread scheduler;

    private final JobQueue ticks = new JobQueue();
    private final JobQueue microtasks = new JobQueue();
    private final Rejections rejections = new Rejections();
    private final JobRunner taskRunner = new TaskRunner();
    private JobRunner jobRunner = taskRunner;
    private @Nullable AsyncContext context;
    private final Observers observers = new Observers(this::observersChanged);
    /** The observers, if there are any. */
    private @Nullable LoopObserver observer;

    private boolean jobsObserved;
    private @Nullable Consumer<Throwable> errorHandler;
    private Runnable afterHandledError = () -> {};
    private boolean inCallback;
    private @Nullable Throwable failure;
    private volatile boolean stopping;

    public Dispatcher(Thread owner) {
        this.owner = owner;
        this.scheduler = owner;
    }

    /** Runs a task and then the checkpoint. */
    public void invoke(Task task) {
        run(task);
        checkpoint();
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
            reportUncaught(error);
            return false;
        } finally {
            inCallback = wasInCallback;
            if (observer != null) {
                observer.ended(task);
            }
        }
    }

    /** Runs ticks, then microtasks, then rejection reports, until none is left or a tick throws. */
    public void checkpoint() {
        if (hasJobs()) {
            drainJobs();
        }
        setContext(null);
        if (observer != null) {
            observer.checkpointEnded();
        }
    }

    /** Runs the jobs that a throw has left over, if there are any. */
    public void finishCheckpoint() {
        if (hasJobs()) {
            checkpoint();
        }
    }

    /** A checkpoint that the running task asks for, as a browser has after each listener of an event. */
    public void checkpointWithinTask() {
        AsyncContext outer = context;
        boolean wasInCallback = inCallback;
        try {
            if (hasJobs()) {
                drainJobs();
            }
        } finally {
            inCallback = wasInCallback;
            setContext(outer);
        }
    }

    public boolean hasJobs() {
        return !ticks.isEmpty() || !microtasks.isEmpty() || rejections.hasReports();
    }

    private void drainJobs() {
        inCallback = true;
        try {
            do {
                if (!ticks.isEmpty() && !jobRunner.drainTicks()) {
                    return;
                }
                if (!microtasks.isEmpty()) {
                    jobRunner.drainMicrotasks();
                }
                if (ticks.isEmpty() && rejections.hasReports()) {
                    rejections.report(this);
                }
            } while (hasJobs());
        } finally {
            inCallback = false;
        }
    }

    /** Gives an error to the handler. With no handler, or one that throws, the loop fails. */
    public void reportUncaught(Throwable error) {
        if (error instanceof LoopStopped stopped) {
            throw stopped;
        }
        if (error instanceof TaskAbandoned) {
            return;
        }
        if (errorHandler == null || error instanceof OutOfMemoryError) {
            throw fail(error);
        }
        try {
            errorHandler.accept(error);
        } catch (LoopStopped stopped) {
            throw stopped;
        } catch (TaskAbandoned ownerGone) {
            return;
        } catch (Throwable handlerError) {
            throw fail(handlerError);
        }
        afterHandledError.run();
    }

    /** Stops the loop, which then throws the first such error from its {@code run}. */
    public LoopStopped fail(Throwable error) {
        if (failure == null) {
            failure = error;
        } else if (failure != error) {
            failure.addSuppressed(error);
        }
        stop();
        return new LoopStopped();
    }

    public @Nullable Throwable failure() {
        return failure;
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
            fail(error);
        }
    }

    public void queueTick(Task task) {
        jobScheduled(task);
        ticks.add(task);
    }

    public void queueMicrotask(Task task) {
        jobScheduled(task);
        microtasks.add(task);
    }

    private void jobScheduled(Task job) {
        if (jobsObserved) {
            observers.scheduled(job);
        }
    }

    /** Whether a callback may go into a job queue as it is, because nothing needs to know more of it. */
    public boolean takesBare(Runnable callback) {
        return context == null && !jobsObserved && jobRunner == taskRunner && !(callback instanceof Task);
    }

    /** An observer and a script host both need every job of Java's to be a task. */
    private void wrapBareCallbacks() {
        if (jobRunner == taskRunner) {
            ticks.replaceAll(job -> asTask(TaskKind.TICK, job));
            microtasks.replaceAll(job -> asTask(TaskKind.MICROTASK, job));
        }
    }

    private static Task asTask(TaskKind kind, Object job) {
        return job instanceof Task task ? task : Task.of(kind, null, (Runnable) job);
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

    public void phaseStarted(Phase phase) {
        if (observer != null) {
            observer.phaseStarted(phase);
        }
    }

    public boolean isOwnThread() {
        return Thread.currentThread() == owner;
    }

    public void checkThread() {
        if (!isOwnThread()) {
            throw wrongThread();
        }
    }

    /** Checks the thread, and that new work could still run. */
    public void checkMaySchedule() {
        if (Thread.currentThread() != scheduler) {
            checkThread();
            throw new IllegalStateException(CallSites.JAVA.caller() + " gave work to a loop that has ended.");
        }
    }

    public void markEnded() {
        scheduler = null;
    }

    private IllegalStateException wrongThread() {
        return new IllegalStateException(CallSites.JAVA.caller() + " used a loop from the thread \""
                + Thread.currentThread().getName() + "\", but the loop belongs to \"" + owner.getName()
                + "\". Hand the work over with loop.execute(...).");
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

    public JobQueue ticks() {
        return ticks;
    }

    public JobQueue microtasks() {
        return microtasks;
    }

    public Rejections rejections() {
        return rejections;
    }

    /** Where to report an event: all the observers as one, or null if there is none. */
    public @Nullable LoopObserver observer() {
        return observer;
    }

    /** For an observer in the midst of an event: its {@link System#nanoTime}, which is read once for all of them. */
    public long eventTime() {
        return observers.eventTime();
    }

    /** Whether some observer hears of each tick and microtask. */
    public boolean areJobsObserved() {
        return jobsObserved;
    }

    /** Returns the way to remove it. */
    public Runnable addObserver(LoopObserver added) {
        observers.add(added);
        return () -> observers.remove(added);
    }

    private void observersChanged() {
        if (observers.hearsJobs()) {
            wrapBareCallbacks();
        }
        jobsObserved = observers.hearsJobs();
        observer = observers.isEmpty() ? null : observers;
    }

    public @Nullable Consumer<Throwable> errorHandler() {
        return errorHandler;
    }

    public void setErrorHandler(@Nullable Consumer<Throwable> handler) {
        errorHandler = handler;
    }

    public void afterHandledError(Runnable action) {
        afterHandledError = action;
    }

    /** A loop hosts one script runtime at a time. Null takes it away. */
    public void setJobRunner(@Nullable JobRunner runner) {
        if (runner != null && jobRunner != taskRunner) {
            throw new IllegalStateException("This loop already hosts a script runtime.");
        }
        wrapBareCallbacks();
        jobRunner = runner == null ? taskRunner : runner;
    }

    /** Runs a job of a checkpoint. Returns false if it threw and the error was handled. */
    private boolean runJob(Object job) {
        checkNotStopping();
        if (jobsObserved) {
            return runEvenIfStopping((Task) job);
        }
        try {
            if (job instanceof Task task) {
                setContext(task.context);
                task.run();
            } else {
                setContext(null);
                ((Runnable) job).run();
            }
            return true;
        } catch (Throwable error) {
            reportUncaught(error);
            return false;
        }
    }

    /** A job may start a script host, which then drains the rest. */
    private final class TaskRunner implements JobRunner {
        @Override
        public boolean drainTicks() {
            while (jobRunner == this) {
                Object job = ticks.poll();
                if (job == null || !runJob(job)) {
                    return job == null;
                }
            }
            return jobRunner.drainTicks();
        }

        @Override
        public void drainMicrotasks() {
            while (jobRunner == this) {
                Object job = microtasks.poll();
                if (job == null) {
                    return;
                }
                runJob(job);
            }
            jobRunner.drainMicrotasks();
        }
    }
}
