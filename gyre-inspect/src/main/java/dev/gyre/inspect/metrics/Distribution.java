package dev.gyre.inspect.metrics;

import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** An immutable set of durations in nanoseconds, each kept to within 1%. With none, every figure is 0. */
public final class Distribution {
    private final Histogram values;

    Distribution(Histogram values) {
        this.values = values;
    }

    public long count() {
        return values.getTotalCount();
    }

    /** The least duration that this percentage of them, from 0 to 100, do not exceed. */
    public long percentile(double percentage) {
        if (!(percentage >= 0 && percentage <= 100)) {
            throw new IllegalArgumentException("A percentile is from 0 to 100, not " + percentage + ".");
        }
        return values.getValueAtPercentile(percentage);
    }

    public long max() {
        return values.getMaxValue();
    }

    public long countUpTo(long nanos) {
        return nanos < 0 ? 0 : values.getCountBetweenValues(0, Math.min(nanos, DurationRecorder.LONGEST));
    }

    /** The library's iterator is shared, so two threads must not use it at once. */
    public synchronized double sum() {
        double sum = 0;
        for (HistogramIterationValue step : values.recordedValues()) {
            sum += (double) values.medianEquivalentValue(step.getValueIteratedTo()) * step.getCountAtValueIteratedTo();
        }
        return sum;
    }

    Distribution plus(Distribution other) {
        Histogram both = values.copy();
        both.add(other.values);
        return new Distribution(both);
    }

    Distribution minus(Distribution earlier) {
        Histogram rest = values.copy();
        rest.subtract(earlier.values);
        return new Distribution(rest);
    }
}
