package dev.gyre.bench.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The timer workloads, run on the loop's thread. Every contestant gets the same durations in the same order. */
final class TimerLoad<T> {
    static final int TIMERS = 100_000;
    private static final int FEW = 4;
    private static final int DISTINCT = 1 << 24;
    private static final long LONG_AFTER_THE_RUN = TimeUnit.HOURS.toMillis(1);

    private final Contestant<T> loop;
    private final List<T> pending = new ArrayList<>(TIMERS);
    private final int[] shuffled =
            new Random(1).ints(0, TIMERS).distinct().limit(TIMERS).toArray();
    private final SplittableRandom victims = new SplittableRandom(2);
    private int scattered;

    TimerLoad(Contestant<T> loop) {
        this.loop = loop;
    }

    /** Many times over, cancels the oldest pending timer or a random one, and sets another in its place. */
    void replace(boolean distinct, boolean atRandom) {
        for (int step = 0; step < TIMERS; step++) {
            // An odd stride comes back to a number only after all others, and no timer survives that long.
            scattered = (scattered + 10_368_889) & (DISTINCT - 1);
            long millis = LONG_AFTER_THE_RUN + (distinct ? scattered : 1000L * (shuffled[step] % FEW));
            if (pending.size() < TIMERS) {
                pending.add(loop.setTimer(millis, TimerLoad::never));
            } else {
                int victim = atRandom ? victims.nextInt(TIMERS) : step;
                loop.cancelTimer(pending.get(victim));
                pending.set(victim, loop.setTimer(millis, TimerLoad::never));
            }
        }
    }

    /** The clock skips the wait, which is not work. */
    void fireFew(Runnable task) {
        for (int rank : shuffled) {
            loop.setTimer(1 + rank % FEW, task);
        }
        loop.skipTime(FEW);
    }

    /** So many distinct milliseconds span 100 seconds, so the clock skips them. */
    void fireDistinct(Runnable task) {
        for (int rank : shuffled) {
            loop.setTimer(1 + rank, task);
        }
        loop.skipTime(TIMERS);
    }

    private static void never() {
        throw new AssertionError("A timer fired an hour early.");
    }
}
