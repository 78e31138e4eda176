package dev.gyre.inspect.doctor;

import dev.gyre.spi.observe.ScriptProbe;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds a match that only Gyre can afford. Its engine seldom backtracks, so a pattern that hangs Node or a browser may
 * take no time here, and no sample would show it. The steps are counted instead.
 */
final class PatternCheck implements ScriptProbe.Watcher {
    /** More than any matcher manages, so that what is reported is over the budget on all of them. */
    private static final int STEPS_A_NANOSECOND = 2;

    /** Counting may take this long at a stretch, and after that one part in {@link #SHARE} of the time. */
    private static final long BURST = TimeUnit.MILLISECONDS.toNanos(200);

    private static final int SHARE = 100;

    private final Origins origins;
    private final Casebook casebook;
    private final long tooManySteps;
    private Runnable stopFollowing = () -> {};
    private long paidUntil = System.nanoTime();

    PatternCheck(Origins origins, Casebook casebook, long budget) {
        this.origins = origins;
        this.casebook = casebook;
        tooManySteps = budget * STEPS_A_NANOSECOND;
    }

    void follow(@Nullable ScriptProbe script) {
        stopFollowing.run();
        stopFollowing = script == null ? () -> {} : script.watch(this);
    }

    @Override
    public void matchFailed(ScriptProbe.FailedMatch match) {
        long start = System.nanoTime();
        long owed = Math.max(0, paidUntil - start);
        if (owed > BURST * SHARE) {
            return;
        }
        if (match.backtrackingSteps(tooManySteps) >= tooManySteps) {
            String message = "A regular expression failed on a text of " + Words.count(match.length(), "character")
                    + ". A matcher that backtracks, as those of Node and browsers do, would take over "
                    + Words.number(tooManySteps) + " steps for that. Gyre's avoided them, so its loop was not held.";
            Finding finding = Casebook.finding(Finding.Kind.LONG_TASK, origins.here(), message, 1, 0, List.of(), false);
            casebook.add(finding.with(message, Advice.FOR_PATTERN, finding.at()));
        }
        paidUntil = start + owed + (System.nanoTime() - start) * SHARE;
    }
}
