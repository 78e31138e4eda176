package dev.gyre.inspect.doctor;

import java.util.Arrays;

/** Where the loop's time went over the last minutes, as running totals at each sample. Any thread may use it. */
final class Timeline {
    private static final int CAPACITY = 1 << 14;
    private static final int PARTS = 7;

    /**
     * Nanoseconds. All but the last add up to the time that passed.
     *
     * @param compilation loading classes and modules, parsing, and running code for the first time
     * @param machine a callback was ready to run, but its thread had no core
     * @param pool the loop was idle, with jobs in the pool
     * @param idle the loop was idle, with none
     * @param poolFull jobs waited for a thread, in the time that the pool would have taken on an idle machine
     */
    record Split(long script, long gc, long compilation, long machine, long pool, long idle, long poolFull) {
        long working() {
            return script + compilation;
        }

        long busy() {
            return working() + gc + machine;
        }
    }

    private final long[] times = new long[CAPACITY];
    private final long[] totals = new long[CAPACITY * PARTS];
    private long count = 1;

    Timeline(long start) {
        times[0] = start;
    }

    /** Adds the interval since the last call. When it is full, the oldest is forgotten. */
    synchronized void add(long time, Split split) {
        long[] parts = {split.script, split.gc, split.compilation, split.machine, split.pool, split.idle, split.poolFull
        };
        int last = slot(count - 1);
        int next = slot(count++);
        times[next] = time;
        for (int part = 0; part < PARTS; part++) {
            totals[next * PARTS + part] = totals[last * PARTS + part] + parts[part];
        }
    }

    /** Time outside what is recorded is left out. */
    synchronized Split between(long from, long to) {
        long[] sum = totalsAt(to);
        long[] before = totalsAt(from);
        Arrays.setAll(sum, part -> sum[part] - before[part]);
        return new Split(sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6]);
    }

    private long[] totalsAt(long time) {
        long low = Math.max(0, count - CAPACITY);
        long high = count - 1;
        while (high - low > 1) {
            long middle = (low + high) / 2;
            if (times[slot(middle)] - time <= 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        int earlier = slot(low);
        int later = slot(high);
        long span = times[later] - times[earlier];
        double share = span <= 0 ? 0 : Math.max(0, Math.min(1, (double) (time - times[earlier]) / span));
        long[] result = new long[PARTS];
        for (int part = 0; part < PARTS; part++) {
            long first = totals[earlier * PARTS + part];
            result[part] = first + (long) ((totals[later * PARTS + part] - first) * share);
        }
        return result;
    }

    private static int slot(long index) {
        return (int) (index % CAPACITY);
    }
}
