package dev.gyre.bench.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** The timer workloads, run on the loop's thread. Every contestant gets the same durations in the same order. */
final class TimerLoad<T> {
    static final int TIMERS = 100_000;
    private static final int FEW = 4;
    private static final long LONG_AFTER_THE_RUN = TimeUnit.HOURS.toMillis(1);
    private static final Runnable NEVER = () -> {
        throw new AssertionError("A timer fired an hour early.");
    };

    private final Contestant<T> loop;
    private final List<T> pending = new ArrayList<>(TIMERS);
    private final int[] shuffled = shuffled(new Random(1));
    private final int[] victims = shuffled(new Random(2));
    private int round;

    TimerLoad(Contestant<T> loop) {
        this.loop = loop;
    }

    /** Cancels each pending timer, in random order, and sets another in its place. */
    void replaceAll(boolean distinct) {
        // Rounds take odd and even durations in turn, so no two pending timers share one.
        int parity = round++ & 1;
        for (int index = 0; index < TIMERS; index++) {
            long millis =
                    LONG_AFTER_THE_RUN + (distinct ? 2L * shuffled[index] + parity : 1000L * (shuffled[index] % FEW));
            if (pending.size() < TIMERS) {
                pending.add(loop.setTimer(millis, NEVER));
            } else {
                loop.cancelTimer(pending.get(victims[index]));
                pending.set(victims[index], loop.setTimer(millis, NEVER));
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

    private static int[] shuffled(Random random) {
        return random.ints(0, TIMERS).distinct().limit(TIMERS).toArray();
    }
}
