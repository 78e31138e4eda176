package dev.gyre.policy;

/** The priority of a task on a browser loop. It is strict: a task waits while any of a higher one is ready. */
public enum Priority {
    USER_BLOCKING,
    /** Also that of timers, messages, network results and ordinary frames. */
    USER_VISIBLE,
    BACKGROUND
}
