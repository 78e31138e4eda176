package dev.gyre.time;

import dev.gyre.task.LinkedTasks;
import org.jspecify.annotations.Nullable;

/** The timers of one duration, oldest first. */
public final class TimerList extends LinkedTasks<Timer> {
    static final int DROPPED = -1;

    final long duration;
    /** Breaks ties between lists of one expiry. */
    long sequence;

    int heapIndex = DROPPED;

    @Nullable
    TimerList nextInBucket;

    TimerList(long duration) {
        this.duration = duration;
    }
}
