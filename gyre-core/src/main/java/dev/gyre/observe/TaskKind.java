package dev.gyre.observe;

/** Why a callback runs. */
public enum TaskKind {
    /** The program's first callback. */
    MAIN,
    TIMEOUT,
    INTERVAL,
    IMMEDIATE,
    TICK,
    MICROTASK,
    /** The report of a rejection that had no handler, or that got one late. */
    REJECTION,
    /** Posted to the inbox. */
    POST,
    /** The result of work done on another thread. */
    COMPLETION,
    IO,
    CLOSE,
    /** Runs when the loop empties or ends. */
    LIFECYCLE
}
