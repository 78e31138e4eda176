package dev.gyre.internal.policy;

import dev.gyre.internal.clock.LoopClock;
import dev.gyre.internal.task.Dispatcher;
import dev.gyre.internal.task.Task;
import dev.gyre.internal.time.ImmediateTask;
import dev.gyre.internal.time.Immediates;
import dev.gyre.internal.time.TimerList;
import dev.gyre.internal.time.TimerTask;
import dev.gyre.internal.time.Timers;
import dev.gyre.observe.Phase;
import java.util.Queue;

/** The order of Node 24 on libuv 1.45 and later. */
final class NodePolicy implements TurnPolicy {
    static final NodePolicy INSTANCE = new NodePolicy();
    private static final long MILLISECOND = 1_000_000;
    /** libuv's bound, so that pending callbacks that queue more cannot starve the other phases. */
    private static final int PENDING_PASSES_AFTER_POLL = 8;

    /** The longest that a chooser may make a turn, to put a timer ahead of an immediate or a message. */
    private static final long SLOW_TURN = 2 * MILLISECOND;

    private NodePolicy() {}

    @Override
    public long roundTime(long now) {
        return now - now % MILLISECOND;
    }

    @Override
    public long roundDelay(long delay) {
        return Math.max(MILLISECOND, roundTime(delay));
    }

    @Override
    public void adopt(Agenda agenda) {
        agenda.dispatcher().skipCheckpointAfterThrow();
    }

    @Override
    public void beforeFirstTurn(Agenda agenda) {
        runDueTimers(agenda);
    }

    @Override
    public void turn(Agenda agenda, boolean mayWait) {
        agenda.clock().turnStarted();
        runQueued(agenda, Phase.PENDING, agenda.pending);
        poll(agenda, mayWait);
        afterPoll(agenda);
    }

    @Override
    public void afterPoll(Agenda agenda) {
        for (int pass = 0; pass < PENDING_PASSES_AFTER_POLL && !agenda.pending.isEmpty(); pass++) {
            runQueued(agenda, Phase.PENDING, agenda.pending);
        }
        runImmediates(agenda);
        runQueued(agenda, Phase.CLOSE, agenda.closing);
        runDueTimers(agenda);
    }

    @Override
    public void afterHandledError(Agenda agenda) {
        // The throw may have skipped a checkpoint or cut it short; this makes sure of another.
        agenda.immediates().add(() -> {});
    }

    private static void poll(Agenda agenda, boolean mayWait) {
        agenda.dispatcher().phaseStarted(Phase.POLL);
        if (mayWait && !agenda.hasReadyWork() && agenda.isAlive()) {
            agenda.clock().sleepUntil(agenda.timers().nextDeadline(), agenda.sources());
        } else {
            agenda.sources().poll(0);
        }
    }

    private static void runQueued(Agenda agenda, Phase phase, Queue<Task> queue) {
        if (queue.isEmpty()) {
            return;
        }
        agenda.dispatcher().phaseStarted(phase);
        for (int left = queue.size(); left > 0; left--) {
            agenda.dispatcher().invoke(queue.remove());
        }
    }

    /** An immediate that throws loses its checkpoint. If it was the last, the next batch starts at once. */
    private static void runImmediates(Agenda agenda) {
        Immediates immediates = agenda.immediates();
        if (immediates.isEmpty()) {
            return;
        }
        Dispatcher dispatcher = agenda.dispatcher();
        dispatcher.phaseStarted(Phase.CHECK);
        dispatcher.finishCheckpoint();
        immediates.startBatch();
        for (ImmediateTask next = immediates.takeFromBatch(); next != null; next = immediates.takeFromBatch()) {
            if (dispatcher.run(next)) {
                dispatcher.checkpoint();
            } else if (!immediates.hasMoreInBatch()) {
                immediates.startBatch();
            }
        }
    }

    /** Node picks the next list or timer before it runs the last one's checkpoint, and that shows in the order. */
    private static void runDueTimers(Agenda agenda) {
        Timers timers = agenda.timers();
        if (timers.alarm() == LoopClock.NO_DEADLINE) {
            return;
        }
        if (agenda.lateness != null && !timers.isEmpty()) {
            boolean isBusy = agenda.hasReadyWork() || !agenda.sources().inbox().isEmpty();
            agenda.lateness.beforeTimers(timers.nextDeadline(), isBusy ? SLOW_TURN : 0);
        }
        long now = timers.now();
        if (timers.alarm() > now) {
            return;
        }
        Dispatcher dispatcher = agenda.dispatcher();
        TimerList list = timers.firstDueList(now);
        // The alarm of a cancelled timer still brings a checkpoint, which shows if a throw has left jobs over.
        if (list == null && dispatcher.jobs().isEmpty()) {
            timers.resetAlarm();
            return;
        }
        dispatcher.phaseStarted(Phase.TIMERS);
        boolean owesCheckpoint = false;
        for (; list != null; list = timers.firstDueList(now)) {
            if (owesCheckpoint) {
                dispatcher.checkpoint();
            }
            owesCheckpoint = runList(list, now, timers, dispatcher);
        }
        timers.resetAlarm();
        dispatcher.checkpoint();
    }

    /** Returns false if a timer threw. The phase then starts over, so only a change of list brings a checkpoint. */
    private static boolean runList(TimerList list, long now, Timers timers, Dispatcher dispatcher) {
        boolean owesCheckpoint = false;
        for (TimerTask timer = timers.nextDue(list, now); timer != null; timer = timers.nextDue(list, now)) {
            if (owesCheckpoint) {
                dispatcher.checkpoint();
            }
            if (!timers.fire(timer)) {
                return false;
            }
            owesCheckpoint = true;
        }
        return true;
    }
}
