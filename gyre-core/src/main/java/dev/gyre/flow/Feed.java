package dev.gyre.flow;

import dev.gyre.EventLoop;
import java.util.Objects;

/** A read stream that its maker fills. Hand it out as a {@link ReadStream}. Only the first ending counts. */
public final class Feed<T> extends ReadStream<T> {
    public Feed(EventLoop loop, HighWaterMark<T> mark, Source source) {
        super(loop, mark, source);
    }

    /**
     * Adds an item, which now belongs to the reader. It is dropped if the stream has ended or been cancelled. Returns
     * whether more is wanted; if not, wait for {@link Source#resume}.
     */
    public boolean push(T item) {
        return add(Objects.requireNonNull(item, "item"));
    }

    /** The reader gets what is buffered, then the end. */
    public void end() {
        finish(null);
    }

    /** The reader gets what is buffered, then the error. */
    public void fail(Throwable error) {
        finish(Objects.requireNonNull(error, "error"));
    }
}
