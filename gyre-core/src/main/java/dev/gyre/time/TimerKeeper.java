package dev.gyre.time;

import java.util.Collection;

/** Keeps and runs a loop's timers, for a policy whose rules do not fit one list for each duration. */
public interface TimerKeeper {
    /** Starts a timer, or restarts one that it already keeps. */
    void keep(Timer timer, long delayNanos, boolean repeats);

    void drop(Timer timer);

    /** When a timer that it keeps may run. */
    long dueTime(Timer timer);

    Collection<Timer> waiting();
}
