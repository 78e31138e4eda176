package dev.gyre.js.node.buffer;

import dev.gyre.js.engine.Exports;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/** The JDK's charsets, for the legacy encodings of {@code TextDecoder}. */
public final class CharsetBinding implements Binding {
    public CharsetBinding(Host host) {}

    @Override
    public void export(Exports exports) {
        exports.function(
                "open", args -> Charset.isSupported(args.string(0)) ? new Stream(args.string(0), args.bool(1)) : null);
        exports.function("decode", args -> args.handle(0, Stream.class).decode(args.bytes(1), args.bool(2)));
    }

    private static final class Stream {
        private final CharsetDecoder decoder;
        private final boolean isWindows;
        private final boolean fatal;
        private ByteBuffer unread = ByteBuffer.allocate(0);

        Stream(String charset, boolean fatal) {
            this.fatal = fatal;
            decoder = Charset.forName(charset).newDecoder();
            isWindows = charset.matches("windows-(125.|874)");
            if (!fatal && !isWindows) {
                decoder.onMalformedInput(CodingErrorAction.REPLACE).onUnmappableCharacter(CodingErrorAction.REPLACE);
            }
        }

        /** Null if the bytes are not valid. */
        @Nullable
        String decode(ByteBuffer chunk, boolean isLast) {
            ByteBuffer input = ByteBuffer.allocate(unread.remaining() + chunk.remaining());
            input.put(unread).put(chunk).flip();
            CharBuffer text = CharBuffer.allocate((int) (input.remaining() * (double) decoder.maxCharsPerByte()) + 2);
            boolean valid = true;
            while (valid && decoder.decode(input, text, isLast).isError()) {
                // The web reads the gaps of Windows' code pages as the C1 controls.
                int gap = input.get() & 0xff;
                boolean isControl = isWindows && gap < 0xa0;
                text.put(isControl ? (char) gap : '\uFFFD');
                valid = isControl || !fatal;
            }
            if (isLast || !valid) {
                decoder.reset();
                input.position(input.limit());
            }
            unread = ByteBuffer.allocate(input.remaining()).put(input).flip();
            return valid ? text.flip().toString() : null;
        }
    }
}
