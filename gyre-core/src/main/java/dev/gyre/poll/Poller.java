package dev.gyre.poll;

/** Waits for the operating system, on the loop's thread. */
public interface Poller {
    /** A wait that only work or {@link #wake} ends. */
    long FOREVER = Long.MAX_VALUE;

    /** Handles what is ready, first waiting up to the given time if nothing is. Zero does not wait. */
    void poll(long timeoutNanos);

    /** Ends the wait under way, or else the next one. Any thread may call it, also after {@link #close}. */
    void wake();

    /** Frees what the poller owns, when the loop ends. */
    default void close() {}
}
