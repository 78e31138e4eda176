package dev.gyre.policy;

import java.time.Duration;

/** How long an idle callback may run. */
public interface IdleDeadline {
    /** Until the idle period ends, or the next timer or frame is due. Never negative. */
    Duration timeRemaining();

    /** Whether the callback runs because its timeout passed before the loop was idle. */
    boolean didTimeout();
}
