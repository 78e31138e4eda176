package dev.gyre.flow;

import java.nio.ByteBuffer;
import java.util.function.ToLongFunction;

/** How much a stream buffers before it asks its producer to wait. The last item may take it past the limit. */
public record HighWaterMark<T>(long limit, ToLongFunction<? super T> weigher) {
    /** 64 KiB, as in Node. */
    public static final HighWaterMark<ByteBuffer> BYTES = bytes(64 * 1024);

    public HighWaterMark {
        if (limit < 1) {
            throw new IllegalArgumentException("A high-water mark must be at least 1, not " + limit + ".");
        }
    }

    public static HighWaterMark<ByteBuffer> bytes(long limit) {
        return new HighWaterMark<>(limit, ByteBuffer::remaining);
    }

    public static <T> HighWaterMark<T> items(int limit) {
        return new HighWaterMark<>(limit, item -> 1);
    }

    /** At least 1, so that empty items cannot pile up without bound. */
    long weigh(T item) {
        return Math.max(1, weigher.applyAsLong(item));
    }
}
