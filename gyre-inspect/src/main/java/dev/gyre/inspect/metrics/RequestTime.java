package dev.gyre.inspect.metrics;

/**
 * Where a served request's time went, in nanoseconds. The five parts add up to {@link #total}; where two overlap, the
 * earlier in this list gets the time.
 *
 * @param status of the reply, or 0 if the connection closed first
 * @param start by {@link System#nanoTime}
 * @param onLoop the loop ran its tasks, with their ticks and microtasks
 * @param pool one of its pool jobs was queued or running
 * @param downstream it waited for an HTTP request that it had sent
 * @param behindOthers it waited, for none of those, while the loop ran other work
 * @param other it waited while the loop was idle: for a timer, its client, or a socket that is not HTTP
 */
public record RequestTime(
        String method,
        String target,
        int status,
        long start,
        long onLoop,
        long pool,
        long downstream,
        long behindOthers,
        long other) {

    public long total() {
        return onLoop + pool + downstream + behindOthers + other;
    }
}
