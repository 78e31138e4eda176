package dev.gyre.policy;

/** A callback that waits on a browser loop. Use it on the loop's thread. */
public interface Scheduled {
    /** Does nothing once the callback has started. */
    void cancel();
}
