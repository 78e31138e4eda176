package dev.gyre.inspect.dashboard;

import com.sun.management.OperatingSystemMXBean;
import dev.gyre.inspect.metrics.PrometheusText;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the process and its machine stand. Times are in nanoseconds, and count from the start of the process.
 *
 * @param runQueue the machine's threads that run or wait for a core, where the system tells
 */
record ProcessSample(
        long time,
        long cpu,
        long gcPauses,
        MemoryUsage heap,
        int cores,
        @Nullable Integer runQueue) {
    private static final Path LOAD = Path.of("/proc/loadavg");

    static ProcessSample take() {
        long gcMillis = ManagementFactory.getGarbageCollectorMXBeans().stream()
                // The cycles of a concurrent collector do not stop the program.
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
        return new ProcessSample(
                ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000,
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime(),
                gcMillis * 1_000_000,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage(),
                Runtime.getRuntime().availableProcessors(),
                readRunQueue());
    }

    private static @Nullable Integer readRunQueue() {
        try {
            // As in "0.20 0.18 0.12 1/80 11206", where the 1 is the thread that asks.
            return Math.max(0, Integer.parseInt(Files.readString(LOAD).split("[ /]", -1)[3]) - 1);
        } catch (IOException notLinux) {
            return null;
        }
    }

    void addTo(PrometheusText text) {
        text.counter("process_cpu_seconds_total", "CPU time of the process", Map.of(), cpu / 1e9)
                .counter("gyre_gc_pause_seconds_total", "Time spent collecting garbage", Map.of(), gcPauses / 1e9)
                .gauge("gyre_heap_used_bytes", "Heap in use, garbage included", Map.of(), (double) heap.getUsed())
                .gauge("gyre_heap_committed_bytes", "Heap taken from the system", Map.of(), (double)
                        heap.getCommitted())
                .gauge("gyre_cores", "Cores that the process may use", Map.of(), cores);
        if (runQueue != null) {
            text.gauge("gyre_run_queue", "The machine's threads that run or wait for a core", Map.of(), runQueue);
        }
    }
}
