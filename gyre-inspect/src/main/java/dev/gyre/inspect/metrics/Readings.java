package dev.gyre.inspect.metrics;

import java.util.Locale;
import java.util.Map;

/** Takes named figures, for one way of exporting them. A name has dots between its words, and times are in seconds. */
interface Readings {
    double NANOS_PER_SECOND = 1e9;
    String SECONDS = ".seconds";

    void gauge(String name, String help, Map<String, String> labels, double value);

    void counter(String name, String help, Map<String, String> labels, double value);

    void histogram(String name, String help, Map<String, String> labels, Distribution durations);

    /** Gives this every figure that Gyre exports for a loop. */
    default void take(LoopMetrics metrics) {
        Snapshot all = metrics.snapshot();
        Snapshot recent = metrics.recent();
        Snapshot.Levels now = all.levels();
        Map<String, String> none = Map.of();

        durations(
                "gyre.loop.delay",
                "How long an event would wait for the loop",
                none,
                all.loopDelay(),
                recent.loopDelay());
        durations(
                "gyre.task.duration", "A task with its ticks and microtasks", none, all.taskTime(), recent.taskTime());
        gauge(
                "gyre.loop.blocked.seconds",
                "How long the loop has now gone without polling",
                none,
                seconds(now.blockedFor()));
        gauge("gyre.loop.utilization", "The busy share of the latest window", none, recent.utilization());
        counter("gyre.loop.busy.seconds", "Time not spent waiting for events", none, seconds(all.busy()));
        all.phaseTime()
                .forEach((phase, time) -> counter(
                        "gyre.loop.phase.seconds",
                        "Busy time in each phase",
                        Map.of("phase", phase.name().toLowerCase(Locale.ROOT)),
                        seconds(time)));
        now.queues()
                .forEach((queue, depth) ->
                        gauge("gyre.queue.depth", "What waits in each queue", Map.of("queue", queue), (double) depth));
        now.handles()
                .forEach((type, count) ->
                        gauge("gyre.handles", "Open handles and I/O requests", Map.of("type", type), (double) count));

        durations("gyre.pool.wait", "How long a pool job waited for a thread", none, all.poolWait(), recent.poolWait());
        gauge("gyre.pool.jobs", "This loop's unfinished pool jobs", none, (double) now.poolJobs());
        gauge("gyre.pool.queued", "Jobs of any loop that wait for a pool thread", none, (double) now.poolQueued());
        gauge("gyre.pool.threads", "The most threads that the pool may have", none, now.poolThreads());

        requests(Map.of("direction", "served"), all.served(), recent.served());
        requests(Map.of("direction", "outgoing"), all.outgoing(), recent.outgoing());
        counter("gyre.frames.rendered", "Frames that a page rendered", none, (double) all.renderedFrames());
        counter("gyre.frames.dropped", "Frames that a page missed", none, (double) all.droppedFrames());
    }

    private void requests(Map<String, String> labels, Snapshot.Requests all, Snapshot.Requests recent) {
        durations("gyre.request.duration", "An HTTP exchange", labels, all.latency(), recent.latency());
        counter("gyre.requests.failed", "Exchanges with no reply, or a status of 500 or more", labels, (double)
                all.failed());
        gauge("gyre.requests.active", "Exchanges under way", labels, (double) all.active());
    }

    private void durations(
            String name, String help, Map<String, String> labels, Distribution all, Distribution recent) {
        histogram(name + SECONDS, help, labels, all);
        gauge(name + ".p99" + SECONDS, help + ": p99 of the latest window", labels, seconds(recent.percentile(99)));
        gauge(name + ".max" + SECONDS, help + ": maximum of the latest window", labels, seconds(recent.max()));
    }

    private static double seconds(long nanos) {
        return nanos / NANOS_PER_SECOND;
    }
}
