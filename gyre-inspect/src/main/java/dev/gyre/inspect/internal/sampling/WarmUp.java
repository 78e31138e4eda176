package dev.gyre.inspect.internal.sampling;

import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells the program's work from warm-up. New code on a JVM is far slower than it will be, and what makes it faster is
 * running it. So a function's time counts for nothing at first, and for more the longer that function has run. A
 * library's first call is spread thinly over hundreds of functions, and counts for little. Real work keeps coming back
 * to the same few. Code that cannot get faster counts in full at once: it is compiled, or it waits for the clock. Time in
 * the interpreter never does, since the same work takes a fraction of it once compiled.
 */
public final class WarmUp {
    /** How long a function must have run for its time to count in full. */
    private static final long SCRIPT = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long JAVA = TimeUnit.MILLISECONDS.toNanos(50);

    /** The interpreter is at least this many times as slow as compiled code. */
    private static final int INTERPRETER = 10;

    /** Following a tick or a microtask can cost this much, so up to here it is counted and not timed. */
    private static final long WATCHED_JOB = TimeUnit.MICROSECONDS.toNanos(100);

    private static final long JOB = TimeUnit.MICROSECONDS.toNanos(1);

    /** The host does in script what a browser does in native code, which no warm-up makes up for. */
    private static final int IMITATION = 50;

    private static final int MAX_KEPT = 200_000;
    private static final CallSite NOWHERE = new CallSite("", "", 0);

    private record Function(
            String name, String file, @Nullable String builtin) {}

    private final Set<CallSite> seen = new HashSet<>();
    private final Map<Function, Long> timeRun = new HashMap<>();

    /** Give it each sample of a callback, in order. */
    public void judge(Sample sample) {
        for (CallSite line : sample.frames()) {
            sample.isFirstRun |= seen.size() < MAX_KEPT && seen.add(line);
        }
        sample.ownCpu = sample.isOverhead() ? 0 : ownCpuOf(sample);
    }

    private long ownCpuOf(Sample sample) {
        ScriptProbe.Stack script = sample.script;
        if (sample.watchesClock()) {
            return sample.cpu;
        }
        if (script != null && script.isImitating()) {
            return sample.cpu / IMITATION;
        }
        if (script != null && script.tier() == ScriptProbe.Tier.OPTIMIZED) {
            return sample.cpu;
        }
        List<CallSite> frames = sample.frames();
        CallSite line = frames.isEmpty() ? NOWHERE : frames.get(0);
        Function function = new Function(line.function(), line.file(), sample.builtin());
        if (script == null && (frames.isEmpty() || Lines.isJava(line))) {
            return run(function, sample.cpu, JAVA);
        }
        long timed = Math.max(0, sample.cpu - sample.jobs * WATCHED_JOB);
        long warm = run(function, timed, Lines.isJava(line) ? JAVA : SCRIPT);
        boolean isInterpreted = script != null
                && script.tier() == ScriptProbe.Tier.INTERPRETED
                && !sample.isInBuiltin()
                && !Lines.isJava(line);
        return Math.min(sample.cpu - timed, sample.jobs * JOB)
                + (isInterpreted ? Math.min(warm, timed / INTERPRETER) : warm);
    }

    /** Adds to a function's time, and gives what that counts for. */
    private long run(Function function, long nanos, long warmUp) {
        long before = timeRun.getOrDefault(function, 0L);
        if (before > 0 || timeRun.size() < MAX_KEPT) {
            timeRun.put(function, before + nanos);
        }
        return counted(before + nanos, warmUp) - counted(before, warmUp);
    }

    /** The area under a share that rises evenly from none to all. */
    private static long counted(long nanos, long warmUp) {
        return nanos < warmUp ? nanos * nanos / (2 * warmUp) : nanos - warmUp / 2;
    }
}
