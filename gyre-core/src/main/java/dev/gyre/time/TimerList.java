package dev.gyre.time;

import dev.gyre.task.LinkedTasks;

/** The timers of one duration, oldest first. */
public final class TimerList extends LinkedTasks<Timer> {
    static final int DROPPED = -1;

    final long duration;
    long expiry;
    /** Its place in {@link TimerLists}. */
    int ticket = DROPPED;

    TimerList(long duration) {
        this.duration = duration;
    }
}
