package dev.gyre.inspect.metrics;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One scrape, in Prometheus's text format. {@link #toString} gives the text. */
public final class PrometheusText {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final long[] BUCKET_MICROS = {
        100,
        500,
        1_000,
        2_500,
        5_000,
        10_000,
        25_000,
        50_000,
        100_000,
        250_000,
        500_000,
        1_000_000,
        2_500_000,
        10_000_000
    };

    /** The format wants all the samples of a name together. */
    private final Map<String, StringBuilder> families = new LinkedHashMap<>();

    /** Adds a loop's figures, with its name as the label {@code loop}. */
    public PrometheusText add(String loop, LoopMetrics metrics) {
        new Readings() {
            @Override
            public void gauge(String name, String help, Map<String, String> labels, double value) {
                PrometheusText.this.gauge(name.replace('.', '_'), help, with(labels, "loop", loop), value);
            }

            @Override
            public void counter(String name, String help, Map<String, String> labels, double value) {
                PrometheusText.this.counter(name.replace('.', '_') + "_total", help, with(labels, "loop", loop), value);
            }

            @Override
            public void histogram(String name, String help, Map<String, String> labels, Distribution durations) {
                addHistogram(name.replace('.', '_'), help, with(labels, "loop", loop), durations);
            }
        }.take(metrics);
        return this;
    }

    /** Adds a figure of the caller's own. Names and help are written as given; the values of labels may be any text. */
    public PrometheusText gauge(String name, String help, Map<String, String> labels, double value) {
        family(name, "gauge", help).append(sample(name, labels, value));
        return this;
    }

    /** As {@link #gauge}, for a figure that only grows. Its name should end in {@code _total}. */
    public PrometheusText counter(String name, String help, Map<String, String> labels, double value) {
        family(name, "counter", help).append(sample(name, labels, value));
        return this;
    }

    private void addHistogram(String name, String help, Map<String, String> labels, Distribution durations) {
        StringBuilder family = family(name, "histogram", help);
        for (long micros : BUCKET_MICROS) {
            String bound = BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString();
            family.append(sample(name + "_bucket", with(labels, "le", bound), durations.countUpTo(micros * 1000)));
        }
        family.append(sample(name + "_bucket", with(labels, "le", "+Inf"), durations.count()))
                .append(sample(name + "_sum", labels, durations.sum() / Readings.NANOS_PER_SECOND))
                .append(sample(name + "_count", labels, durations.count()));
    }

    private StringBuilder family(String name, String type, String help) {
        return families.computeIfAbsent(
                name,
                unused -> new StringBuilder("# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n"));
    }

    private static String sample(String name, Map<String, String> labels, Number value) {
        String pairs = new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> label.getKey() + "=\"" + escape(label.getValue()) + "\"")
                        .collect(Collectors.joining(","));
        return name + (pairs.isEmpty() ? "" : "{" + pairs + "}") + " " + value + "\n";
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }

    private static Map<String, String> with(Map<String, String> labels, String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(labels);
        more.put(name, value);
        return more;
    }

    @Override
    public String toString() {
        return String.join("", families.values());
    }
}
