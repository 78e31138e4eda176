package dev.gyre.time;

import dev.gyre.poll.Outside;

/** Tells a loop the time, and decides how it waits for a later one. */
public interface Clock {
    /** The deadline of a loop that has no timer. */
    long NO_DEADLINE = Long.MAX_VALUE;

    /** The monotonic clock of the machine. */
    static Clock system() {
        return SystemClock.INSTANCE;
    }

    /** Nanoseconds since an origin of the clock's choosing. Never negative, and never goes back. */
    long now();

    /** The time for a program that asks, and may go on asking until it has changed. */
    default long read() {
        return now();
    }

    /** The loop begins another turn. */
    default void turnStarted() {}

    /** Polls the outside until the deadline, or until something arrives. It may return early. */
    void sleepUntil(long deadline, Outside outside);
}
