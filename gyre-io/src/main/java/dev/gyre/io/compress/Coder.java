package dev.gyre.io.compress;

import dev.gyre.io.compress.Codec.Flush;
import java.nio.ByteBuffer;

/** One direction of one library. Both buffers are over arrays. */
interface Coder {
    /** Works until the output is full, or the input is used and the flush is done, or the data has ended. */
    void process(ByteBuffer input, ByteBuffer output, Flush flush) throws CompressionException;

    /** Whether the data so far is complete. */
    boolean isFinished();

    void free();

    default void tune(int level, int strategy) {}

    /** Moves as many bytes as fit. */
    static void transfer(ByteBuffer source, ByteBuffer target) {
        int count = Math.min(source.remaining(), target.remaining());
        target.put(source.slice(source.position(), count));
        source.position(source.position() + count);
    }
}
