package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds a writer that keeps a queue growing. A few writes past the mark, such as the rest of a record, are no fault. */
final class BackpressureCheck {
    private static final int WRITES = 16;
    private static final int TASKS = 3;
    /** How many marks' worth must pile up over several tasks, or else within one burst. */
    private static final int MARKS = 4;

    private static final int MARKS_IN_A_BURST = 8;
    /** A stream's source may hand over all that it has in one go. */
    private static final Set<String> BY_SOURCES = Set.of("push", "enqueue");

    /** The writes to one queue since it last drained. */
    private static final class Run {
        final long firstSize;
        long peak;
        long writes;
        int tasks;
        long lastTask;
        long reportedSize;
        List<CallSite> stack = List.of();

        Run(long firstSize) {
            this.firstSize = firstSize;
        }
    }

    private final Origins origins;
    private final Casebook casebook;
    private final Map<Object, Run> runs = new WeakHashMap<>();

    BackpressureCheck(Origins origins, Casebook casebook) {
        this.origins = origins;
        this.casebook = casebook;
    }

    void pastMark(Object queue, String what, long size, long mark, @Nullable Stretch running) {
        Run run = runs.get(queue);
        if (run == null || size <= run.firstSize || size < run.peak / 2) {
            run = new Run(size);
            runs.put(queue, run);
        }
        run.writes++;
        run.peak = Math.max(run.peak, size);
        if (running != null && run.lastTask != running.start) {
            run.lastTask = running.start;
            run.tasks++;
        }
        long marks = size / Math.max(1, mark);
        boolean isPiledUp =
                run.tasks >= TASKS ? marks >= MARKS : marks >= MARKS_IN_A_BURST && !BY_SOURCES.contains(what);
        // One large write that small ones follow is not growth.
        if (run.writes >= WRITES
                && size >= 2 * run.firstSize
                && isPiledUp
                && size > run.reportedSize + run.reportedSize / 16) {
            report(run, what, size, mark);
        }
    }

    private void report(Run run, String what, long size, long mark) {
        run.reportedSize = size;
        if (run.stack.isEmpty() && origins.mayWalk("write")) {
            run.stack = origins.here();
        }
        if (!run.stack.isEmpty()) {
            String message = "This " + what + " went on " + Words.count(run.writes, "time")
                    + " while the queue was full. It grew to at least " + Words.number(size) + ", and its mark is "
                    + Words.number(mark) + ".";
            casebook.put(Casebook.finding(Finding.Kind.IGNORED_BACKPRESSURE, run.stack, message, run.writes));
        }
    }
}
