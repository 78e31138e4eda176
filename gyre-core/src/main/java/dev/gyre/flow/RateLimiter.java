package dev.gyre.flow;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.time.Timer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A token bucket that starts full and refills evenly. Callers are served in order. Use it on its loop's thread. */
public final class RateLimiter {
    private final EventLoop loop;
    private final double nanosPerPermit;
    private final int burst;
    private final Line<Boolean, @Nullable Void> line;
    private double stored;
    private long refilledAt;
    private @Nullable Timer timer;

    /** Allows {@code permits} in each period, and as many at once. */
    public RateLimiter(EventLoop loop, int permits, Duration period) {
        this(loop, permits, period, permits, Line.DEFAULT_LIMIT);
    }

    /** Past {@code maxWaiting}, an acquire that would wait rejects with {@code RejectedExecutionException}. */
    public RateLimiter(EventLoop loop, int permits, Duration period, int burst, int maxWaiting) {
        if (period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("The period must be positive, not " + period + ".");
        }
        this.loop = loop;
        this.nanosPerPermit = (double) period.toNanos() / Line.atLeast(1, permits, "The number of permits");
        this.burst = Line.atLeast(1, burst, "The burst");
        this.line = new Line<>(loop, maxWaiting);
        this.stored = burst;
        this.refilledAt = loop.now();
    }

    public boolean tryAcquire() {
        line.checkThread();
        refill();
        if (stored < 1 || line.size() > 0) {
            return false;
        }
        stored--;
        return true;
    }

    /** The loop stays alive while anyone waits. Cancelling gives up the place. */
    public Promise<@Nullable Void> acquire() {
        if (tryAcquire()) {
            return loop.resolved(null);
        }
        Promise<@Nullable Void> turn = line.join(true, this::schedule);
        schedule();
        return turn;
    }

    public int waiting() {
        return line.size();
    }

    /** What those in line have earned is not capped, or a late timer would lower the rate. */
    private void refill() {
        long now = loop.now();
        stored = Math.min((double) burst + line.size(), stored + (now - refilledAt) / nanosPerPermit);
        refilledAt = now;
    }

    private void schedule() {
        if (line.size() > 0 && timer == null) {
            timer = loop.setTimeout(this::serve, Duration.ofNanos((long) Math.ceil((1 - stored) * nanosPerPermit)));
        } else if (line.size() == 0 && timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void serve() {
        timer = null;
        refill();
        for (; stored >= 1 && line.size() > 0; stored--) {
            line.serve(null);
        }
        schedule();
    }
}
