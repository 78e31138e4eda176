package dev.gyre.io.compress;

import dev.gyre.io.compress.Codec.Flush;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.Deflater;

/** Deflate on the JDK's zlib. */
final class Deflating implements Coder {
    private final Deflater deflater;

    private Deflating(boolean raw, int level, int strategy, byte[] dictionary) {
        deflater = new Deflater(level, raw);
        if (strategy != Deflater.DEFAULT_STRATEGY) {
            tune(level, strategy);
        }
        if (dictionary.length > 0) {
            deflater.setDictionary(dictionary);
        }
    }

    static Coder open(boolean raw, Map<String, Long> settings, byte[] dictionary) {
        int level = settings.getOrDefault("level", -1L).intValue();
        int strategy = knownStrategy(settings.getOrDefault("strategy", 0L).intValue());
        int windowBits = Math.max(settings.getOrDefault("windowBits", 15L).intValue(), 9);
        return windowBits == 15
                ? new Deflating(raw, level, strategy, dictionary)
                : NarrowDeflating.open(raw ? -windowBits : windowBits, level, strategy, dictionary);
    }

    /** Neither library has zlib's later strategies, which change only how small the output is. */
    static int knownStrategy(int strategy) {
        return strategy > Deflater.HUFFMAN_ONLY ? Deflater.DEFAULT_STRATEGY : strategy;
    }

    @Override
    public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
        if (deflater.finished()) {
            return;
        }
        deflater.setInput(input);
        if (flush == Flush.FINISH) {
            deflater.finish();
        }
        deflater.deflate(
                output,
                flush == Flush.SYNC
                        ? Deflater.SYNC_FLUSH
                        : flush == Flush.FULL ? Deflater.FULL_FLUSH : Deflater.NO_FLUSH);
    }

    @Override
    public void tune(int level, int strategy) {
        deflater.setLevel(level);
        deflater.setStrategy(knownStrategy(strategy));
        // The next call applies the change and does nothing else; after a flush it has nothing to write.
        deflater.setInput(new byte[0]);
        deflater.deflate(new byte[1]);
    }

    @Override
    public boolean isFinished() {
        return deflater.finished();
    }

    @Override
    public void free() {
        deflater.end();
    }
}
