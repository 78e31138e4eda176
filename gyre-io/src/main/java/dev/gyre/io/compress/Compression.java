package dev.gyre.io.compress;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.io.compress.Codec.Flush;
import java.nio.ByteBuffer;
import java.util.Map;

/** Compresses and decompresses on a loop's pool. Leave an array unchanged until its promise settles. */
public final class Compression {
    private static final byte[] NO_DICTIONARY = {};

    private Compression() {}

    /** Compresses at the format's default level. */
    public static Promise<byte[]> compress(EventLoop loop, Format format, byte[] data) {
        return loop.offload(() -> {
            try (Codec codec = Codec.compressor(format, Map.of(), NO_DICTIONARY)) {
                return codec.processAll(ByteBuffer.wrap(data), Flush.FINISH, Integer.MAX_VALUE);
            }
        });
    }

    /** Rejects with a {@link CompressionException} if the data is damaged, cut short, or grows past the limit. */
    public static Promise<byte[]> decompress(EventLoop loop, Format format, byte[] data, int maxLength) {
        return loop.offload(() -> {
            try (Codec codec = Codec.decompressor(format, Map.of(), NO_DICTIONARY)) {
                return codec.processAll(ByteBuffer.wrap(data), Flush.FINISH, maxLength);
            }
        });
    }
}
