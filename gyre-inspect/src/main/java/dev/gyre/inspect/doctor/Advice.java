package dev.gyre.inspect.doctor;

import dev.gyre.inspect.internal.sampling.Cause;
import dev.gyre.inspect.internal.sampling.Tally;

/** Says what a slow line was doing, and what helps with that. */
final class Advice {
    static final String FOR_PATTERN =
            "Rewrite the pattern so that no text can match it in many ways, as with a repeat inside a repeat, and limit the length of its input.";

    private Advice() {}

    /** The end of a sentence about the line's time. */
    static String spentIn(Tally.Line line) {
        if (line.blockedIn() != null) {
            return ", blocked in " + line.blockedIn() + ".";
        }
        Cause cause = line.cause();
        String share = ", " + Words.percent(line.nanosIn(cause), line.nanos) + " of that in ";
        return switch (cause.sort()) {
            case OWN_CODE -> ".";
            case CLOCK -> ", in a loop that watches the clock.";
            case PACKAGE -> share + "the package " + cause.name() + ".";
            case REPEATED_SEARCH -> share + cause.name() + ", which it calls again and again.";
            case PATTERN, BUILTIN -> share + cause.name() + ".";
        };
    }

    static String fix(Finding.Kind kind, Tally.Line line) {
        Cause cause = line.cause();
        if (kind == Finding.Kind.SYNC_CALL) {
            return kind.fix();
        }
        return switch (cause.sort()) {
            case REPEATED_SEARCH ->
                "Each search goes through the whole array. Build a Set or a Map once, and look things up in that.";
            case PATTERN -> FOR_PATTERN;
            case PACKAGE ->
                "Give " + cause.name() + " less to do in each call, keep its results, or call it in a worker.";
            case BUILTIN ->
                "A call of " + cause.name() + " cannot yield. Give it less data in each task, or call it in a worker.";
            case CLOCK ->
                kind == Finding.Kind.LONG_TASK
                        ? "To wait, use a timer. To work, yield to the loop every few milliseconds, or use a worker."
                        : kind.fix();
            case OWN_CODE -> kind.fix();
        };
    }
}
