package dev.gyre.inspect.dashboard;

import dev.gyre.inspect.metrics.Distribution;
import dev.gyre.inspect.metrics.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The points of the page's charts, oldest first. Times are in milliseconds, and shares are percentages. */
final class History {
    static final int MAX_POINTS = 300;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double BYTES_PER_MIB = 1 << 20;

    /** A figure that the period does not have, such as the latency of no requests, is absent. */
    record Point(long number, long time, Map<String, Double> figures) {}

    private final Deque<Point> points = new ArrayDeque<>();
    private long count;
    /** Until the first task ends, nothing can be late. */
    private boolean hasStarted;

    private @Nullable Snapshot lastLoops;
    private @Nullable ProcessSample lastProcess;

    /** Adds the period since the previous call. */
    synchronized void add(Snapshot loops, ProcessSample process) {
        hasStarted = loops.taskTime().count() > 0;
        if (lastLoops != null && lastProcess != null && process.time() > lastProcess.time()) {
            if (points.size() == MAX_POINTS) {
                points.removeFirst();
            }
            points.add(new Point(
                    ++count, System.currentTimeMillis(), figures(loops.since(lastLoops), lastProcess, process)));
        }
        lastLoops = loops;
        lastProcess = process;
    }

    synchronized List<Point> after(long number) {
        return points.stream().filter(point -> point.number > number).toList();
    }

    private Map<String, Double> figures(Snapshot period, ProcessSample from, ProcessSample to) {
        double nanos = (double) (to.time() - from.time());
        Snapshot.Levels levels = period.levels();
        Map<String, Double> figures = new LinkedHashMap<>();
        putSpread(figures, "delay", period.loopDelay());
        if (hasStarted) {
            // A stall is in the histogram only once it is over.
            figures.merge("delayMax", levels.blockedFor() / NANOS_PER_MILLI, Math::max);
        }
        putSpread(figures, "task", period.taskTime());
        putSpread(figures, "request", period.served().latency());
        putSpread(figures, "poolWait", period.poolWait());
        figures.put("utilization", 100 * period.utilization());
        figures.put("served", period.served().latency().count() * 1e9 / nanos);
        figures.put("failed", period.served().failed() * 1e9 / nanos);
        figures.put("outgoing", period.outgoing().latency().count() * 1e9 / nanos);
        figures.put("handles", (double) levels.handleCount());
        figures.put("activeRequests", (double)
                (period.served().active() + period.outgoing().active()));
        figures.put("poolJobs", (double) levels.poolJobs());
        figures.put("poolQueued", (double) levels.poolQueued());
        figures.put("frames", period.renderedFrames() * 1e9 / nanos);
        figures.put("droppedFrames", period.droppedFrames() * 1e9 / nanos);
        figures.put("cpu", 100 * (to.cpu() - from.cpu()) / nanos);
        figures.put("gc", 100 * (to.gcPauses() - from.gcPauses()) / nanos);
        figures.put("heapUsed", to.heap().getUsed() / BYTES_PER_MIB);
        figures.put("heapCommitted", to.heap().getCommitted() / BYTES_PER_MIB);
        figures.put("cores", (double) to.cores());
        if (to.runQueue() != null) {
            figures.put("runQueue", (double) to.runQueue());
        }
        return figures;
    }

    private static void putSpread(Map<String, Double> figures, String name, Distribution durations) {
        if (durations.count() > 0) {
            figures.put(name + "P50", durations.percentile(50) / NANOS_PER_MILLI);
            figures.put(name + "P99", durations.percentile(99) / NANOS_PER_MILLI);
            figures.put(name + "Max", durations.max() / NANOS_PER_MILLI);
        }
    }
}
