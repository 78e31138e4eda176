package dev.gyre.bench.embed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a contestant, its folder or port, the seconds of warm-up, and workloads as FUNCTION:THREADS, where no threads
 * means the runtime's own. Prints a line of JSON for each.
 */
public final class EmbedBenchmark {
    private static final int MEASURED_SECONDS = 3;
    private static final int ROWS = 100;
    private static final int MORE_RUNTIMES = 20;
    /** Timing every small call would cost as much as the call. */
    private static final int CALLS_PER_SAMPLE = 8;

    @SuppressWarnings("ArrayRecordComponent") // Millions of times, never compared.
    private record Sample(long calls, long[] latencies) {}

    private EmbedBenchmark() {}

    public static void main(String[] args) throws Exception {
        try (Engine engine = switch (args[0]) {
            case "gyre" -> new GyreEngine(Path.of(args[1]));
            case "javet" -> new JavetEngine(Path.of(args[1]));
            default -> new SidecarEngine(Integer.parseInt(args[1]));
        }) {
            for (String workload : List.of(args).subList(3, args.length)) {
                measure(engine, workload, Integer.parseInt(args[2]));
            }
            measureOneMoreRuntime(engine);
        }
    }

    private static void measure(Engine engine, String workload, int warmUpSeconds) throws Exception {
        String function = workload.substring(0, workload.indexOf(':'));
        int threads = Integer.parseInt(workload.substring(function.length() + 1));
        // React's renderer is far more code to compile than the small call.
        if (run(engine, function, threads, function.equals("page") ? 3 * warmUpSeconds : warmUpSeconds / 2) == null) {
            return;
        }
        long cpu = cpuNanos();
        List<Sample> samples = Objects.requireNonNull(run(engine, function, threads, MEASURED_SECONDS));
        long calls = samples.stream().mapToLong(Sample::calls).sum();
        long cpuPerCall = (cpuNanos() - cpu) / calls;
        long[] latencies = samples.stream()
                .flatMapToLong(sample -> Arrays.stream(sample.latencies()))
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "{\"workload\":\"%s\",\"callsPerSecond\":%d,\"cpuNanos\":%d,\"p99Nanos\":%d}%n",
                workload,
                calls / MEASURED_SECONDS,
                cpuPerCall,
                latencies[(int) (latencies.length * 0.99)]);
    }

    private static @Nullable List<Sample> run(Engine engine, String function, int threads, int seconds)
            throws Exception {
        if (threads == 0) {
            return engine.onOwnThread(caller -> List.of(callFor(seconds, caller, function)));
        }
        Callable<Sample> work = () -> {
            try (Engine.Caller caller = engine.newCaller()) {
                return callFor(seconds, caller, function);
            }
        };
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            List<Sample> samples = new ArrayList<>();
            for (Future<Sample> result : executor.invokeAll(Collections.nCopies(threads, work))) {
                samples.add(result.get());
            }
            return samples;
        } finally {
            executor.shutdown();
        }
    }

    private static Sample callFor(int seconds, Engine.Caller caller, String function) throws Exception {
        String expected = function.equals("page") ? "</table></main>" : "Ada has " + ROWS + " items";
        int period = function.equals("page") ? 1 : CALLS_PER_SAMPLE;
        LongStream.Builder latencies = LongStream.builder();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        long calls = 0;
        for (long now = System.nanoTime(); now < end; ) {
            boolean sampled = ++calls % period == 0;
            long start = sampled ? System.nanoTime() : 0;
            String result = caller.call(function, "Ada", ROWS);
            if (sampled) {
                now = System.nanoTime();
                latencies.add(now - start);
            }
            if (!result.endsWith(expected)) {
                throw new AssertionError("Wrong result: " + result);
            }
        }
        return new Sample(calls, latencies.build().toArray());
    }

    private static void measureOneMoreRuntime(Engine engine) throws Exception {
        List<AutoCloseable> runtimes = new ArrayList<>();
        long memory = engine.memoryInUse();
        long[] times = new long[MORE_RUNTIMES];
        for (int index = 0; index < times.length; index++) {
            long start = System.nanoTime();
            AutoCloseable runtime = engine.startRuntime();
            if (runtime == null) {
                return;
            }
            times[index] = System.nanoTime() - start;
            runtimes.add(runtime);
        }
        Arrays.sort(times);
        System.out.printf(
                Locale.ROOT,
                "{\"workload\":\"runtime\",\"millis\":%.2f,\"kilobytes\":%d}%n",
                times[times.length / 2] / 1e6,
                (engine.memoryInUse() - memory) / MORE_RUNTIMES / 1024);
        for (AutoCloseable runtime : runtimes) {
            runtime.close();
        }
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
