package dev.gyre.flow;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bounded queue whose puts wait for room and whose takes wait for an item. Use it on its loop's thread. */
public final class AsyncQueue<T> {
    private final EventLoop loop;
    private final int capacity;
    private final ArrayDeque<T> items = new ArrayDeque<>();
    private final Line<T, @Nullable Void> putters;
    private final Line<Boolean, @Nullable T> takers;
    private boolean closed;

    public AsyncQueue(EventLoop loop, int capacity) {
        this(loop, capacity, Line.DEFAULT_LIMIT);
    }

    /** Past {@code maxWaiting}, a put or take that would wait rejects with {@code RejectedExecutionException}. */
    public AsyncQueue(EventLoop loop, int capacity, int maxWaiting) {
        this.loop = loop;
        this.capacity = Line.atLeast(1, capacity, "The capacity");
        this.putters = new Line<>(loop, maxWaiting);
        this.takers = new Line<>(loop, maxWaiting);
    }

    /** Returns false if the queue is full or closed. */
    public boolean offer(T item) {
        takers.checkThread();
        Objects.requireNonNull(item, "item");
        if (closed || items.size() == capacity) {
            return false;
        }
        if (takers.size() > 0) {
            takers.serve(item);
        } else {
            items.add(item);
        }
        return true;
    }

    /** Fulfilled once the item is in the queue. Cancelling withdraws it. */
    public Promise<@Nullable Void> put(T item) {
        return offer(item) ? loop.resolved(null) : closed ? loop.rejected(closedError()) : putters.join(item, () -> {});
    }

    /** The next item, or null if there is none now. */
    public @Nullable T poll() {
        takers.checkThread();
        if (putters.size() > 0) {
            items.add(putters.serve(null));
        }
        return items.poll();
    }

    /** The next item, or null once the queue is closed and empty. Cancelling loses no item. */
    public Promise<@Nullable T> take() {
        T item = poll();
        return item != null || closed ? loop.<@Nullable T>resolved(item) : takers.join(true, () -> {});
    }

    public int size() {
        return items.size();
    }

    /** Rejects waiting and later puts. What is in the queue can still be taken. */
    public void close() {
        takers.checkThread();
        closed = true;
        putters.rejectAll(closedError());
        while (takers.size() > 0) {
            takers.serve(null);
        }
    }

    private static IllegalStateException closedError() {
        return new IllegalStateException("The queue is closed.");
    }
}
