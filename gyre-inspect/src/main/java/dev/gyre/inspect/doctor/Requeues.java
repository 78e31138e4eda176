package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lines that queued ticks and microtasks during one long stretch. */
final class Requeues {
    private static final int MAX_LINES = 256;

    static final class Source {
        final List<CallSite> stack;
        final boolean isTick;
        private int votes;

        private Source(List<CallSite> stack, boolean isTick) {
            this.stack = stack;
            this.isTick = isTick;
        }

        /** A tick that settles a promise brings as many microtasks, and it is the tick that should give way. */
        private double weight() {
            return isTick ? votes * 1.5 : votes;
        }
    }

    private record Key(CallSite line, boolean isTick) {}

    private final Map<Key, Source> sources = new LinkedHashMap<>();
    private int seen;
    private int seenFromUsers;

    /** A line that awaits a function gets that function's votes too, since it is the one that goes round again. */
    synchronized void add(boolean isTick, List<CallSite> stack) {
        seen++;
        if (stack.isEmpty()) {
            return;
        }
        seenFromUsers++;
        if (sources.size() < MAX_LINES) {
            sources.putIfAbsent(new Key(stack.get(0), isTick), new Source(stack, isTick));
        }
        for (CallSite line : stack) {
            Source source = sources.get(new Key(line, isTick));
            if (source != null) {
                source.votes++;
            }
        }
    }

    /** The line that keeps the queue going, unless it is mostly the host's own code that does. */
    synchronized Optional<Source> chief() {
        return seenFromUsers * 4 < seen
                ? Optional.empty()
                : sources.values().stream().max(Comparator.comparingDouble(Source::weight));
    }
}
