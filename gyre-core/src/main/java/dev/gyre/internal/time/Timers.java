package dev.gyre.internal.time;

import dev.gyre.internal.clock.LoopClock;
import dev.gyre.internal.task.Dispatcher;
import dev.gyre.internal.task.LoopThread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop's timers: one list for each duration, with the lists ordered by expiry. A policy decides when they run. */
public final class Timers {
    /** About 146 years, so that a deadline cannot overflow. */
    private static final long MAX_DELAY = Long.MAX_VALUE / 2;
    /** Node keeps a list that an unreferenced timer left empty, which shows in the order. Past this, memory wins. */
    private static final int MAX_LISTS_WITH_EMPTY_ONES = 1024;

    final Dispatcher dispatcher;
    final LoopThread thread;
    private final LoopClock clock;
    private final TimerRules rules;
    private final TimerLists lists = new TimerLists();
    private int referenced;
    private long alarm = LoopClock.NO_DEADLINE;
    private @Nullable TimerKeeper keeper;

    public Timers(Dispatcher dispatcher, LoopClock clock, TimerRules rules) {
        this.dispatcher = dispatcher;
        this.thread = dispatcher.thread();
        this.clock = clock;
        this.rules = rules;
    }

    /** Starts or restarts a timer from a fresh reading of the clock. */
    public void start(TimerTask timer) {
        thread.check();
        if (timer.cancelled) {
            return;
        }
        if (keeper != null) {
            setActive(timer, true);
            dispatcher.scheduled(timer);
            keeper.keep(timer, timer.duration, timer.repeats);
        } else {
            // Reading the clock stalls the processor, so the look-up's cache miss goes first, beside the caller's.
            TimerList list = leaveList(timer);
            arm(timer, list, now());
        }
    }

    /** From now on, timers wait with the keeper instead of in these lists. */
    public void handTo(TimerKeeper next) {
        keeper = next;
    }

    /** The keeper's report that a timeout has run and was not restarted. */
    public void finished(TimerTask timer) {
        setActive(timer, false);
    }

    long dueTime(TimerTask timer) {
        return keeper == null ? timer.start + timer.duration : keeper.dueTime(timer);
    }

    public long now() {
        return rules.roundTime(clock.now());
    }

    public boolean isEmpty() {
        return lists.size() == 0;
    }

    public boolean holdsLoop() {
        return referenced > 0;
    }

    /** When the first list expires, or {@link LoopClock#NO_DEADLINE}. */
    public long nextDeadline() {
        return lists.firstExpiry();
    }

    /** When Node's one system timer goes off. Cancelling a timer does not put it back. */
    public long alarm() {
        return alarm;
    }

    public void resetAlarm() {
        alarm = nextDeadline();
    }

    public @Nullable TimerList firstDueList(long now) {
        return lists.firstDue(now);
    }

    /** The head of a due list if it is due too. Otherwise the list is queued again for its head, or dropped. */
    public @Nullable TimerTask nextDue(TimerList list, long now) {
        lists.prefetched += list.prefetch();
        TimerTask head = list.first();
        if (head == null) {
            lists.remove(list);
        } else if (head.start + list.duration > now) {
            lists.queue(list, head.start + list.duration);
            return null;
        }
        return head;
    }

    /** Runs a timer's callback with no checkpoint. Returns false if it threw. A cancelled timer is skipped. */
    public boolean fire(TimerTask timer) {
        if (timer.cancelled) {
            return true;
        }
        unlink(timer);
        long start = timer.repeats ? now() : 0;
        boolean returned = dispatcher.run(timer);
        if (timer.repeats && !timer.cancelled) {
            arm(timer, leaveList(timer), start);
        } else if (timer.list == null) {
            setActive(timer, false);
        }
        return returned;
    }

    /** How many referenced timers are waiting or running. */
    public int referenced() {
        return referenced;
    }

    /** Every waiting timer, in no particular order. */
    public List<TimerTask> waiting() {
        List<TimerTask> timers = new ArrayList<>(keeper == null ? List.of() : keeper.waiting());
        lists.forEach(list -> list.forEach(timers::add));
        return timers;
    }

    long durationFor(long delayNanos) {
        return rules.roundDelay(Math.min(delayNanos, MAX_DELAY));
    }

    void cancel(TimerTask timer) {
        if (!timer.active) {
            return;
        }
        setActive(timer, false);
        if (keeper != null) {
            keeper.drop(timer);
        }
        TimerList list = leaveList(timer);
        if (list != null && list.isEmpty() && (timer.referenced || lists.size() > MAX_LISTS_WITH_EMPTY_ONES)) {
            lists.remove(list);
        }
        dispatcher.cancelled(timer);
    }

    void setReferenced(TimerTask timer, boolean wanted) {
        thread.check();
        if (timer.active && timer.referenced != wanted) {
            referenced += wanted ? 1 : -1;
        }
        timer.referenced = wanted;
    }

    /** Takes a timer out of its list, if it is in one. Returns the list of its duration, if there is one. */
    private @Nullable TimerList leaveList(TimerTask timer) {
        TimerList list = timer.list;
        unlink(timer);
        return list == null ? lists.withDuration(timer.duration) : list;
    }

    private void arm(TimerTask timer, @Nullable TimerList existing, long start) {
        TimerList list = existing;
        if (list == null) {
            list = new TimerList(timer.duration);
            lists.queue(list, start + timer.duration);
            alarm = Math.min(alarm, start + timer.duration);
        }
        timer.list = list;
        timer.start = start;
        list.append(timer);
        setActive(timer, true);
        dispatcher.scheduled(timer);
    }

    private void setActive(TimerTask timer, boolean active) {
        if (timer.active != active && timer.referenced) {
            referenced += active ? 1 : -1;
        }
        timer.active = active;
    }

    private static void unlink(TimerTask timer) {
        if (timer.list != null) {
            timer.list.remove(timer);
            timer.list = null;
        }
    }
}
