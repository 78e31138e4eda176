package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells work from warm-up. On a JVM, code that runs for the first time is hundreds of times slower than it will be, so
 * a library's first call can take seconds. Such a call keeps reaching lines that no sample has seen, and keeps loading
 * classes. Real work soon repeats itself.
 */
final class WarmUp {
    private static final int MAX_LINES = 200_000;
    /** Code is steady if at most one of this many samples before it was new. */
    private static final int RECENT = 0b11111;

    private final Set<CallSite> seen = new HashSet<>();
    private final Slowdown slowdown = new Slowdown();
    private int recentlyNew;

    void judge(Sample sample, boolean isCompiling) {
        boolean isNew = sample.isLoading();
        for (CallSite line : sample.frames()) {
            isNew |= seen.size() < MAX_LINES && seen.add(line);
        }
        boolean repeats = !isNew && Integer.bitCount(recentlyNew & RECENT) <= 1;
        sample.isSteady = !sample.isOverhead() && (repeats || sample.blocking != null);
        if (isNew || sample.waited() > 0 || sample.hasRun()) {
            recentlyNew = recentlyNew << 1 | (isNew ? 1 : 0);
        }
        sample.warmCpu = sample.isOverhead() ? 0 : slowdown.warmCpuOf(sample, isCompiling);
    }
}
