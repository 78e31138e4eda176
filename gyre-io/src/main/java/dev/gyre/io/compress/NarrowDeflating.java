package dev.gyre.io.compress;

import com.jcraft.jzlib.Deflater;
import com.jcraft.jzlib.JZlib;
import dev.gyre.io.compress.Codec.Flush;
import java.nio.ByteBuffer;

/** Deflate with a window under 32 KB, which a WebSocket peer may ask for and the JDK cannot give. */
final class NarrowDeflating implements Coder {
    private final Deflater deflater = new Deflater();

    private NarrowDeflating() {}

    /** A negative window means no wrapper, as in zlib. */
    static Coder open(int windowBits, int level, int strategy, byte[] dictionary) {
        NarrowDeflating coder = new NarrowDeflating();
        if (coder.deflater.init(level, windowBits) != JZlib.Z_OK) {
            throw new IllegalArgumentException("Deflate has no level " + level + " or window " + windowBits);
        }
        coder.tune(level, strategy);
        if (dictionary.length > 0) {
            coder.deflater.setDictionary(dictionary, dictionary.length);
        }
        return coder;
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
        int mode = flush == Flush.NONE
                ? JZlib.Z_NO_FLUSH
                : flush == Flush.SYNC ? JZlib.Z_SYNC_FLUSH : flush == Flush.FULL ? JZlib.Z_FULL_FLUSH : JZlib.Z_FINISH;
        while (!deflater.finished() && output.hasRemaining()) {
            byte[] piece = new byte[Math.min(input.remaining(), 1 << 16)];
            boolean isLast = piece.length == input.remaining();
            input.get(piece);
            deflater.setInput(piece, 0, piece.length, false);
            deflater.setOutput(output.array(), output.arrayOffset() + output.position(), output.remaining());
            deflater.deflate(isLast ? mode : JZlib.Z_NO_FLUSH);
            input.position(input.position() - deflater.getAvailIn());
            output.position(output.limit() - deflater.getAvailOut());
            if (isLast) {
                return;
            }
        }
    }

    @Override
    public void tune(int level, int strategy) {
        deflater.setOutput(new byte[16]);
        deflater.params(level, Deflating.knownStrategy(strategy));
    }

    @Override
    public boolean isFinished() {
        return deflater.finished();
    }

    @Override
    public void free() {}
}
