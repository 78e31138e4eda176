package dev.gyre.observe;

/** A step of the loop's turn. */
public enum Phase {
    TIMERS,
    PENDING,
    POLL,
    CHECK,
    CLOSE
}
