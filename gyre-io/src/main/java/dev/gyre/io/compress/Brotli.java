package dev.gyre.io.compress;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.DecoderJNI;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.aayushatharva.brotli4j.encoder.EncoderJNI;
import com.aayushatharva.brotli4j.encoder.PreparedDictionary;
import dev.gyre.io.compress.Codec.Flush;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brotli on Brotli4j, whose native library loads with the first codec. */
final class Brotli {
    private static final int PIECE = 16 * 1024;

    private Brotli() {}

    static Coder compressor(Map<String, Long> settings, byte[] dictionary) {
        Brotli4jLoader.ensureAvailability();
        try {
            return new Compressing(settings, dictionary);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static Coder decompressor(byte[] dictionary) {
        Brotli4jLoader.ensureAvailability();
        try {
            return new Decompressing(dictionary);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }

    private static int load(ByteBuffer input, ByteBuffer nativeInput) {
        Coder.transfer(input, nativeInput.clear());
        return nativeInput.position();
    }

    private static final class Compressing implements Coder {
        private final EncoderJNI.Wrapper encoder;
        private final @Nullable PreparedDictionary dictionary;
        private ByteBuffer pulled = ByteBuffer.allocate(0);
        private EncoderJNI.Operation operation = EncoderJNI.Operation.PROCESS;

        Compressing(Map<String, Long> settings, byte[] words) throws IOException {
            long mode = settings.getOrDefault("mode", 0L);
            encoder = new EncoderJNI.Wrapper(
                    PIECE,
                    settings.getOrDefault("quality", 11L).intValue(),
                    settings.getOrDefault("lgwin", 22L).intValue(),
                    mode == 1 ? Encoder.Mode.TEXT : mode == 2 ? Encoder.Mode.FONT : Encoder.Mode.GENERIC);
            dictionary = words.length == 0 ? null : Encoder.prepareDictionary(direct(words), 0);
            if (dictionary != null) {
                encoder.attachDictionary(dictionary.getData());
            }
        }

        @Override
        public void process(ByteBuffer input, ByteBuffer output, Flush flush) throws CompressionException {
            EncoderJNI.Operation last = flush == Flush.NONE ? EncoderJNI.Operation.PROCESS : flush == Flush.FINISH ? EncoderJNI.Operation.FINISH : EncoderJNI.Operation.FLUSH;
            for (Coder.transfer(pulled, output); output.hasRemaining(); Coder.transfer(pulled, output)) {
                if (!encoder.isSuccess()) {
                    throw new CompressionException("ERR_BROTLI_COMPRESSION_FAILED", -1, "Compression failed");
                } else if (encoder.hasMoreOutput()) {
                    pulled = encoder.pull();
                } else if (encoder.isFinished()) {
                    return;
                } else if (encoder.hasRemainingInput() || operation == EncoderJNI.Operation.FINISH) {
                    encoder.push(operation, 0);
                } else if (input.hasRemaining() || (last != operation && flush != Flush.NONE)) {
                    int count = load(input, encoder.getInputBuffer());
                    operation = input.hasRemaining() ? EncoderJNI.Operation.PROCESS : last;
                    encoder.push(operation, count);
                } else {
                    return;
                }
            }
        }

        @Override
        public boolean isFinished() {
            return encoder.isFinished();
        }

        @Override
        public void free() {
            encoder.destroy();
            Reference.reachabilityFence(dictionary);
        }
    }

    private static final class Decompressing implements Coder {
        private final DecoderJNI.Wrapper decoder = new DecoderJNI.Wrapper(PIECE);
        private final @Nullable ByteBuffer dictionary;
        private ByteBuffer pulled = ByteBuffer.allocate(0);

        Decompressing(byte[] words) throws IOException {
            dictionary = words.length == 0 ? null : direct(words);
            if (dictionary != null) {
                decoder.attachDictionary(dictionary);
            }
        }

        @Override
        public void process(ByteBuffer input, ByteBuffer output, Flush flush) throws CompressionException {
            for (Coder.transfer(pulled, output); output.hasRemaining(); Coder.transfer(pulled, output)) {
                DecoderJNI.Status status = decoder.getStatus();
                if (status == DecoderJNI.Status.ERROR) {
                    throw new CompressionException("ERR__ERROR_FORMAT", -1, "Decompression failed");
                } else if (decoder.hasOutput() || status == DecoderJNI.Status.NEEDS_MORE_OUTPUT) {
                    pulled = decoder.pull();
                } else if (status == DecoderJNI.Status.OK) {
                    decoder.push(0);
                } else if (status == DecoderJNI.Status.NEEDS_MORE_INPUT && input.hasRemaining()) {
                    decoder.push(load(input, decoder.getInputBuffer()));
                } else {
                    return;
                }
            }
        }

        @Override
        public boolean isFinished() {
            return decoder.getStatus() == DecoderJNI.Status.DONE;
        }

        @Override
        public void free() {
            decoder.destroy();
            Reference.reachabilityFence(dictionary);
        }
    }
}
