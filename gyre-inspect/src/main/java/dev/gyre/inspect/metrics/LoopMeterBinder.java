package dev.gyre.inspect.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Shows a loop's metrics in a Micrometer registry, which reads them when it publishes. It needs {@code micrometer-core}. */
public final class LoopMeterBinder implements MeterBinder {
    /** A registry reads its meters one by one, and one reading of the loop serves them all. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final String loop;
    private final LoopMetrics metrics;

    /** @param loop the value of the tag {@code loop}, which tells the loops of a registry apart */
    public LoopMeterBinder(String loop, LoopMetrics metrics) {
        this.loop = loop;
        this.metrics = metrics;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        new Meters(registry).take(metrics);
    }

    private static String withoutUnit(String name) {
        return name.replace(Readings.SECONDS, "");
    }

    private static @Nullable String unitOf(String name) {
        return name.endsWith(Readings.SECONDS) ? "seconds" : null;
    }

    /** Registers each meter when its figure first appears, as a new type of handle does at any time. */
    private final class Meters implements Readings {
        private final MeterRegistry registry;
        private final Map<String, Cell> cells = new ConcurrentHashMap<>();
        private final AtomicLong readAt;

        Meters(MeterRegistry registry) {
            this.registry = registry;
            readAt = new AtomicLong(registry.config().clock().monotonicTime());
        }

        @Override
        public void gauge(String name, String help, Map<String, String> labels, double value) {
            set(
                    name,
                    labels,
                    value,
                    0,
                    (cell, tags) -> Gauge.builder(withoutUnit(name), cell, Cell::value)
                            .strongReference(true)
                            .description(help)
                            .baseUnit(unitOf(name))
                            .tags(tags)
                            .register(registry));
        }

        @Override
        public void counter(String name, String help, Map<String, String> labels, double value) {
            set(
                    name,
                    labels,
                    value,
                    0,
                    (cell, tags) -> FunctionCounter.builder(withoutUnit(name), cell, Cell::value)
                            .description(help)
                            .baseUnit(unitOf(name))
                            .tags(tags)
                            .register(registry));
        }

        @Override
        public void histogram(String name, String help, Map<String, String> labels, Distribution durations) {
            set(
                    name,
                    labels,
                    durations.sum(),
                    durations.count(),
                    (cell, tags) -> FunctionTimer.builder(
                                    withoutUnit(name), cell, Cell::count, Cell::value, TimeUnit.NANOSECONDS)
                            .description(help)
                            .tags(tags)
                            .register(registry));
        }

        private void set(
                String name, Map<String, String> labels, double value, long count, BiConsumer<Cell, Tags> register) {
            Cell fresh = new Cell();
            Cell cell = cells.computeIfAbsent(name + labels, unused -> fresh);
            cell.value = value;
            cell.count = count;
            if (cell == fresh) {
                Tags tags = Tags.of("loop", loop);
                for (var label : labels.entrySet()) {
                    tags = tags.and(label.getKey(), label.getValue());
                }
                register.accept(cell, tags);
            }
        }

        private void refresh() {
            long now = registry.config().clock().monotonicTime();
            long last = readAt.get();
            if (now - last >= FRESH_NANOS && readAt.compareAndSet(last, now)) {
                take(metrics);
            }
        }

        /** Counters and timers hold theirs weakly; the gauges keep every cell alive, through the enclosing map. */
        private final class Cell {
            volatile double value;
            volatile long count;

            double value() {
                refresh();
                return value;
            }

            long count() {
                refresh();
                return count;
            }
        }
    }
}
