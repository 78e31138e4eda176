package dev.gyre.flow;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import org.jspecify.annotations.Nullable;

/** Limits how many things run at once. Permits go to callers in order. Use it on its loop's thread. */
public final class AsyncSemaphore {
    private final EventLoop loop;
    private final int permits;
    private final Line<Boolean, @Nullable Void> line;
    private int available;

    public AsyncSemaphore(EventLoop loop, int permits) {
        this(loop, permits, Line.DEFAULT_LIMIT);
    }

    /** Past {@code maxWaiting}, an acquire that would wait rejects with {@code RejectedExecutionException}. */
    public AsyncSemaphore(EventLoop loop, int permits, int maxWaiting) {
        this.loop = loop;
        this.permits = Line.atLeast(1, permits, "The number of permits");
        this.available = permits;
        this.line = new Line<>(loop, maxWaiting);
    }

    public boolean tryAcquire() {
        line.checkThread();
        if (available == 0) {
            return false;
        }
        available--;
        return true;
    }

    /** Once this is fulfilled the caller owes a {@link #release}. Cancelling it before then gives up the place. */
    public Promise<@Nullable Void> acquire() {
        return tryAcquire() ? loop.resolved(null) : line.join(true, () -> {});
    }

    public void release() {
        line.checkThread();
        if (available == permits) {
            throw new IllegalStateException("The semaphore was released more often than it was acquired.");
        }
        if (line.size() > 0) {
            line.serve(null);
        } else {
            available++;
        }
    }

    public int available() {
        return available;
    }

    public int waiting() {
        return line.size();
    }
}
