package dev.gyre.inspect.doctor;

import java.time.Duration;

/** A timer or a request that the loop kept waiting, by {@link System#nanoTime}. */
record Wait(Cause cause, String what, long from, long to) {
    enum Cause {
        /** A timer was due. */
        TIMER,
        /** A timer is due and still waits. It is told of again when it runs. */
        TIMER_SO_FAR,
        /** A request may have been in its socket, which the loop did not look at. */
        ARRIVAL,
        /** A request had begun, and its time went on the loop. */
        REQUEST
    }

    long overlap(long start, long end) {
        return Math.min(to, end) - Math.max(from, start);
    }

    Finding.Delayed asDelayed() {
        return new Finding.Delayed(what, 1, Duration.ofNanos(to - from));
    }
}
