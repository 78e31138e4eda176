package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sampled time, by the line to blame. */
final class Tally {
    private static final int MAX_LINES = 4096;

    static final class Line {
        final List<CallSite> stack;
        long nanos;
        private long blocked;
        private @Nullable String call;

        private Line(List<CallSite> stack) {
            this.stack = stack;
        }

        /** The blocking call that took most of the line's time, if one did. */
        @Nullable
        String blockedIn() {
            return blocked * 2 > nanos ? call : null;
        }
    }

    private final Map<CallSite, Line> lines = new LinkedHashMap<>();
    private long total;

    void add(Sample sample, long nanos) {
        List<CallSite> users = sample.users();
        if (users.isEmpty() || nanos == 0 || lines.size() >= MAX_LINES) {
            return;
        }
        List<CallSite> stack = Lines.blame(users);
        Line line = lines.computeIfAbsent(stack.get(0), unused -> new Line(stack));
        line.nanos += nanos;
        total += nanos;
        if (sample.blockedIn() != null) {
            line.blocked += nanos;
            line.call = sample.blockedIn();
        }
    }

    long total() {
        return total;
    }

    /** Longest first. */
    List<Line> lines() {
        return lines.values().stream()
                .sorted(Comparator.comparingLong((Line line) -> line.nanos).reversed())
                .toList();
    }

    Optional<Line> top() {
        return lines.values().stream().max(Comparator.comparingLong(line -> line.nanos));
    }
}
