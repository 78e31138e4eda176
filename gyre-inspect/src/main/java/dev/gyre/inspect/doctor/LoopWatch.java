package dev.gyre.inspect.doctor;

import dev.gyre.EventLoop;
import dev.gyre.inspect.internal.sampling.Sampler;
import dev.gyre.inspect.internal.sampling.Span;
import dev.gyre.internal.poll.PoolJob;
import dev.gyre.observe.CallSite;
import dev.gyre.observe.Phase;
import dev.gyre.spi.CurrentTask;
import dev.gyre.spi.Watching;
import dev.gyre.spi.observe.LoopObserver;
import dev.gyre.spi.observe.ObservedHold;
import dev.gyre.spi.observe.ObservedRequest;
import dev.gyre.spi.observe.ObservedTask;
import dev.gyre.spi.observe.Rejection;
import dev.gyre.spi.observe.ScriptProbe;
import dev.gyre.spi.observe.TaskKind;
import dev.gyre.time.Timer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The doctor's side on the loop's thread. It shows the sampler what is running, and hands each event to its check. */
final class LoopWatch implements LoopObserver, Sampler.Subject {
    final Lateness lateness;
    final PoolCheck pool;
    final IdleCheck idle;

    private final CurrentTask currentTask;
    private final Watching watching;
    private final Origins origins;
    final PromiseCheck promises;
    private final JobWatch jobs;
    private final BlockingCheck blocking;
    private final BackpressureCheck backpressure;
    private final LayoutCheck layout;
    private final PatternCheck patterns;

    private volatile @Nullable Stretch stretch;
    private @Nullable ScriptProbe script;
    private Consumer<@Nullable ScriptProbe> scriptFollower = unused -> {};
    private boolean isEarly = true;
    private boolean isStopped;
    private int requestsInHand;
    private Origins.@Nullable Origin lastOpened;

    LoopWatch(EventLoop loop, long budget, Casebook casebook, Timeline timeline) {
        currentTask = CurrentTask.of(loop);
        watching = Watching.of(loop);
        origins = new Origins(loop);
        lateness = new Lateness(loop, origins, budget);
        pool = new PoolCheck(origins, casebook, timeline, budget, loop.pool().maxThreads());
        idle = new IdleCheck(loop, origins, timeline);
        promises = new PromiseCheck(loop, origins, casebook);
        blocking = new BlockingCheck(origins, casebook);
        backpressure = new BackpressureCheck(origins, casebook);
        layout = new LayoutCheck(origins, casebook);
        patterns = new PatternCheck(origins, casebook, budget);
        followScript();
        jobs = new JobWatch(loop, this, origins, promises);
        if (currentTask.isInCallback()) {
            stretch = new Stretch(TaskKind.MAIN, System.nanoTime(), true, List.of());
        }
    }

    @Override
    public @Nullable Stretch running() {
        return stretch;
    }

    /** The follower hears of the loop's scripts now, and whenever they change. */
    void tellOfScripts(Consumer<@Nullable ScriptProbe> follower) {
        scriptFollower = follower;
        follower.accept(script);
    }

    /** A runtime may join the loop, or leave it, at any time. */
    private void followScript() {
        ScriptProbe present = watching.callSites().script();
        if (present != script) {
            script = present;
            promises.follow(present);
            patterns.follow(present);
            scriptFollower.accept(present);
        }
    }

    /** This is where costly observation begins. */
    @Override
    public void lookCloser() {
        Stretch running = stretch;
        if (running != null && running.isSuspect && !isStopped) {
            origins.setTime(System.nanoTime());
            if (running.callback > 0) {
                jobs.start();
            }
            lateness.lookAtWaitingTimers(running);
        }
    }

    @Override
    public void started(ObservedTask task) {
        TaskKind kind = task.kind();
        if (kind == TaskKind.FORCED_LAYOUT) {
            layout.forced(stretch);
            return;
        }
        if (task instanceof Rejection.Report report) {
            promises.reported(report);
            return;
        }
        endStretch();
        followScript();
        long now = watching.eventTime();
        boolean isTimer = kind == TaskKind.TIMEOUT || kind == TaskKind.INTERVAL;
        isEarly &= kind == TaskKind.MAIN || kind == TaskKind.COMPLETION || kind == TaskKind.TASK;
        Origins.Origin origin = origins.of(task);
        origins.enter(origin, isTimer, now);
        if (isTimer) {
            lateness.timerRuns(task, now);
        } else if (task instanceof PoolJob<?>) {
            pool.finished(task);
        }
        if (kind != TaskKind.LIFECYCLE) {
            promises.loopGoesOn();
            lateness.taskStarts(task, now);
            idle.taskRuns(now);
        }
        stretch = new Stretch(kind, now, isEarly, origin == null ? List.<CallSite>of() : origin.stack());
    }

    @Override
    public void ended(ObservedTask task) {
        Stretch running = stretch;
        if (running != null && running.callback == 0 && task.kind() != TaskKind.FORCED_LAYOUT) {
            running.callback = 1;
        }
        if (task instanceof Timer) {
            lateness.timerEnded();
        }
    }

    @Override
    public void checkpointEnded() {
        if (!currentTask.isInCallback()) {
            endStretch();
            origins.leave();
        }
    }

    private void endStretch() {
        Stretch running = stretch;
        if (running != null) {
            if (running.isSuspect) {
                running.end = System.nanoTime();
            }
            stretch = null;
            jobs.stretchEnded();
        }
    }

    @Override
    public void phaseStarted(Phase phase) {
        if (phase == Phase.POLL) {
            endStretch();
            lateness.polls(watching.eventTime());
        }
    }

    @Override
    public void scheduled(ObservedTask task) {
        switch (task.kind()) {
            case TIMEOUT -> origins.noteTimeout(task);
            case INTERVAL -> origins.note(task, "interval");
            case COMPLETION -> {
                if (task instanceof PoolJob<?>) {
                    // A job opens its hold just before it is scheduled.
                    origins.set(task, lastOpened);
                    pool.queued(task);
                    idle.noteJob(String.valueOf(task.name()));
                }
            }
            default -> {}
        }
    }

    @Override
    public void cancelled(ObservedTask task) {
        if (task instanceof PoolJob<?>) {
            pool.cancelled(task);
        } else {
            lateness.cancelled(task);
        }
    }

    @Override
    public void opened(ObservedHold hold) {
        // Outside a callback it is a connection that a server has accepted, which no line made.
        if (currentTask.isInCallback()) {
            origins.note(hold, hold.name());
        } else {
            lateness.accepted(hold, watching.eventTime());
        }
        lastOpened = origins.of(hold);
    }

    @Override
    public void blocking(String call) {
        Stretch running = stretch;
        if (running != null && running.kind != TaskKind.MAIN) {
            running.blocking = blocking.begin(call, running, requestsInHand > 0);
        } else if (running != null) {
            running.blocking = new Span.Blocking(call, origins.mayWalk("start-up") ? origins.here() : List.of());
        }
    }

    @Override
    public void unblocked() {
        Stretch running = stretch;
        if (running != null) {
            running.blocking = null;
            blocking.end();
        }
    }

    @Override
    public void pastMark(Object queue, String what, long size, long mark) {
        backpressure.pastMark(queue, what, size, mark, stretch);
    }

    @Override
    public void requestStarted(ObservedRequest request) {
        if (request.isServed()) {
            requestsInHand++;
            lateness.arrived(request, watching.eventTime());
        }
    }

    @Override
    public void requestEnded(ObservedRequest request) {
        if (request.isServed() && requestsInHand > 0) {
            requestsInHand--;
            lateness.ended(request, watching.eventTime());
        }
    }

    void stop() {
        isStopped = true;
        endStretch();
        jobs.stop();
        promises.stop();
        patterns.follow(null);
        scriptFollower.accept(null);
    }
}
