package dev.gyre.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the heap near what is live. The collector looks at old objects only in a full collection, and grows the heap to
 * its limit before it starts one. This starts one when the heap has grown by half of what was live, since a collection's
 * cost follows that too, and when a program goes quiet. For a program that drops its data and works on, it also starts one
 * now and then, ever more rarely while they free nothing.
 */
final class HeapTrimmer {
    static final Duration PERIOD = Duration.ofMillis(250);

    /** A heap up to this size is left alone. */
    private static final long SMALL = 224L << 20;

    /** A program is quiet once it has allocated less than this in each of so many periods. */
    private static final long QUIET_BYTES = 1L << 20;

    private static final int QUIET_PERIODS = 8;

    /** The periods between collections that nothing else calls for. */
    private static final long LEAST_PATIENCE = 80;

    // Unless the heap grows, the program runs this many times as long as the last collection stopped it.
    private static final int QUIET_RUN_PER_PAUSE = 20;
    private static final int BUSY_RUN_PER_PAUSE = 100;

    interface Heap {
        long size();

        long used();

        /** Returns how long it took. */
        Duration collect();
    }

    private final Heap heap;
    private long lastUsed;
    private long sizeAllowed;
    private long quietPeriods;
    private boolean hasWorked;
    private long periodsWaited;
    private long patience = LEAST_PATIENCE;
    private Duration lastPause = Duration.ZERO;

    HeapTrimmer(Heap heap) {
        this.heap = heap;
    }

    /** The launcher asks for it along with its other heap options, so not if the user has sized the heap. */
    static void startIfAsked() {
        if (Boolean.getBoolean("gyre.trimHeap")) {
            Thread thread = new Thread(HeapTrimmer::watchThisJvm, "gyre-heap");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void watchThisJvm() {
        HeapTrimmer trimmer = new HeapTrimmer(new JvmHeap());
        while (true) {
            LockSupport.parkNanos(PERIOD.toNanos());
            trimmer.look();
        }
    }

    /** Called once in each period. */
    void look() {
        long used = heap.used();
        quietPeriods = Math.abs(used - lastUsed) < QUIET_BYTES ? quietPeriods + 1 : 0;
        hasWorked |= quietPeriods == 0;
        lastUsed = used;
        periodsWaited++;
        long size = heap.size();
        boolean hasGrown = size > sizeAllowed;
        if (size > SMALL && (hasGrown || isWorthATry())) {
            collect();
            if (hasGrown || heap.size() < size - size / 4) {
                patience = LEAST_PATIENCE;
            } else if (periodsWaited >= patience) {
                patience *= 4;
            }
            periodsWaited = 0;
        }
    }

    private boolean isWorthATry() {
        boolean isQuiet = quietPeriods >= QUIET_PERIODS;
        Duration run = lastPause.multipliedBy(isQuiet ? QUIET_RUN_PER_PAUSE : BUSY_RUN_PER_PAUSE);
        return ((isQuiet && hasWorked) || periodsWaited >= patience)
                && PERIOD.multipliedBy(periodsWaited).compareTo(run) >= 0;
    }

    private void collect() {
        lastPause = heap.collect();
        lastUsed = heap.used();
        sizeAllowed = heap.size() + lastUsed / 2;
        hasWorked = false;
    }

    private static final class JvmHeap implements Heap {
        private final Runtime runtime = Runtime.getRuntime();

        @Override
        public long size() {
            return runtime.totalMemory();
        }

        @Override
        public long used() {
            return runtime.totalMemory() - runtime.freeMemory();
        }

        @Override
        public Duration collect() {
            long start = System.nanoTime();
            System.gc();
            return Duration.ofNanos(System.nanoTime() - start);
        }
    }
}
