package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Tells work from warm-up. On a JVM, code that runs for the first time is hundreds of times slower than it will be, so
 * a library's first call can take seconds. Such a call keeps reaching lines that no sample has seen, and keeps loading
 * classes. Real work soon repeats itself.
 */
final class WarmUp {
    private static final int MAX_LINES = 200_000;
    /** Code is steady if at most one of this many samples before it was new. */
    private static final int RECENT = 0b11111;

    private static final long SCRIPT_WARM_UP = TimeUnit.MILLISECONDS.toNanos(400);
    private static final int SCRIPT_SLOWDOWN = 4;
    private static final long JAVA_WARM_UP = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int JAVA_SLOWDOWN = 2;
    private static final int IMITATION_SLOWDOWN = 50;

    private record Function(String name, String file) {}

    private final Set<CallSite> seen = new HashSet<>();
    private final Map<Function, Long> spent = new HashMap<>();
    private int recentlyNew;

    void judge(Sample sample) {
        List<CallSite> frames = sample.frames();
        boolean isNew = sample.isLoading();
        for (CallSite line : frames) {
            isNew |= seen.size() < MAX_LINES && seen.add(line);
        }
        sample.isSteady = !isNew && !sample.isOverhead() && Integer.bitCount(recentlyNew & RECENT) <= 1;
        // A thread that had no core is where it was, which is not repetition.
        if (isNew || sample.waited() > 0 || sample.cpu > sample.wall / 8) {
            recentlyNew = recentlyNew << 1 | (isNew ? 1 : 0);
        }
        sample.warmCpu = sample.isOverhead() ? 0 : discounted(sample, frames);
    }

    /** Even a loop is slow until it is compiled, so each function's first moments count for less. */
    private long discounted(Sample sample, List<CallSite> frames) {
        if (frames.isEmpty() || sample.watchesClock()) {
            return sample.cpu;
        }
        if (sample.script != null && sample.script.isImitating()) {
            return sample.cpu / IMITATION_SLOWDOWN;
        }
        CallSite leaf = frames.get(0);
        Function function = new Function(leaf.function(), leaf.file());
        boolean isJava = Lines.isJava(leaf);
        long before = spent.getOrDefault(function, 0L);
        if (spent.size() < MAX_LINES) {
            spent.put(function, before + sample.cpu);
        }
        long cold = Math.max(0, Math.min(sample.cpu, (isJava ? JAVA_WARM_UP : SCRIPT_WARM_UP) - before));
        return sample.cpu - cold + cold / (isJava ? JAVA_SLOWDOWN : SCRIPT_SLOWDOWN);
    }
}
