package dev.gyre.inspect.metrics;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SingleWriterRecorder;
import org.jspecify.annotations.Nullable;

/** The loop records without waiting or allocating, while one other thread at a time reads. */
final class DurationRecorder {
    static final long LONGEST = TimeUnit.HOURS.toNanos(1);
    private static final int DIGITS = 2;

    private final SingleWriterRecorder recorder = new SingleWriterRecorder(LONGEST, DIGITS);
    private final Histogram total = new Histogram(LONGEST, DIGITS);
    private @Nullable Histogram spare;

    void record(long nanos) {
        recorder.recordValue(Math.max(0, Math.min(nanos, LONGEST)));
    }

    /** For the reader. */
    void addZeros(long count) {
        total.recordValueWithCount(0, count);
    }

    Distribution read() {
        spare = recorder.getIntervalHistogram(spare);
        total.add(spare);
        return new Distribution(total.copy());
    }
}
