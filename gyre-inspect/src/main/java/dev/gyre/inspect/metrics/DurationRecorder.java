package dev.gyre.inspect.metrics;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Counts durations on the loop's thread, for any thread to read. Between system calls the cache is cold, and recording
 * straight into the library's histogram cost a server 1%. So these are bare counts, in the same buckets as it has.
 */
final class DurationRecorder {
    static final long LONGEST = TimeUnit.HOURS.toNanos(1);
    private static final int DIGITS = 2;
    /** Each doubling of the duration has 128 buckets. */
    private static final int BITS = 7;

    private static final VarHandle COUNT = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] counts = new long[bucketOf(LONGEST) + 1];

    private static int bucketOf(long nanos) {
        int shift = Math.max(0, Long.SIZE - 1 - BITS - Long.numberOfLeadingZeros(nanos));
        return (shift << BITS) + (int) (nanos >> shift);
    }

    private static long leastIn(int bucket) {
        int shift = Math.max(0, (bucket >> BITS) - 1);
        return (long) (bucket - (shift << BITS)) << shift;
    }

    void record(long nanos) {
        int bucket = bucketOf(Math.max(0, Math.min(nanos, LONGEST)));
        COUNT.setOpaque(counts, bucket, counts[bucket] + 1);
    }

    Distribution read() {
        return readWithZeros(0);
    }

    Distribution readWithZeros(long zeros) {
        Histogram all = new Histogram(LONGEST, DIGITS);
        all.recordValueWithCount(0, zeros);
        for (int bucket = 0; bucket < counts.length; bucket++) {
            long count = (long) COUNT.getOpaque(counts, bucket);
            if (count > 0) {
                all.recordValueWithCount(leastIn(bucket), count);
            }
        }
        return new Distribution(all);
    }
}
