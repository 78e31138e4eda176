package dev.gyre.inspect.explore;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Learns from a program's timers which delays can change its order, and draws such delays, in microseconds. */
final class Timescale {
    private static final int REMEMBERED_TIMERS = 16;
    /** Enough to pass the jobs that are under way, and no timer. */
    private static final int BRIEF = 30;

    private static final int BLIND = 150_000;
    private static final long LONGEST = TimeUnit.MINUTES.toMicros(30);
    /** With sockets, longer delays would set off the runtime's own timeouts, the first of which is at 4 seconds. */
    private static final long SOCKET_BUDGET = TimeUnit.SECONDS.toMicros(3);
    /** The budget comes back at this fraction of the time that passes. */
    private static final int REFILL_DIVISOR = 10;

    private final LongSupplier clock;
    private final long[] durations = new long[REMEMBERED_TIMERS];
    private final long[] deadlines = new long[REMEMBERED_TIMERS];
    private long timers;
    private boolean hasSockets;
    private long spent;
    private long spentAt;

    Timescale(LongSupplier nanoClock) {
        this.clock = () -> TimeUnit.NANOSECONDS.toMicros(nanoClock.getAsLong());
    }

    void noteTimer(long delayNanos) {
        long duration = TimeUnit.NANOSECONDS.toMicros(delayNanos);
        int slot = (int) (timers++ % REMEMBERED_TIMERS);
        durations[slot] = duration;
        deadlines[slot] = clock.getAsLong() + duration;
    }

    void noteSocket() {
        hasSockets = true;
    }

    int draw(SplittableRandom random) {
        int kind = random.nextInt(4);
        if (kind == 0) {
            return random.nextInt(1, BRIEF);
        }
        if (kind > 1 && timers > 0) {
            int timer = random.nextInt((int) Math.min(timers, REMEMBERED_TIMERS));
            long left = deadlines[timer] - clock.getAsLong();
            long delay = kind == 2 && left > 0
                    ? Math.max(1, left + random.nextInt(-BRIEF / 3, BRIEF))
                    : random.nextLong(1, 2 + 3 * durations[timer]);
            if (delay <= (hasSockets ? SOCKET_BUDGET : LONGEST)) {
                return (int) delay;
            }
        }
        return (int) Math.pow(BLIND, Math.sqrt(random.nextDouble()));
    }

    /** The part of a delay that the run can afford. */
    int spend(int delay) {
        if (!hasSockets || delay <= BRIEF) {
            return delay;
        }
        long now = clock.getAsLong();
        spent = Math.max(0, spent - (now - spentAt) / REFILL_DIVISOR);
        spentAt = now;
        int granted = spent + delay <= SOCKET_BUDGET ? delay : 1 + delay % BRIEF;
        spent += granted;
        return granted;
    }
}
