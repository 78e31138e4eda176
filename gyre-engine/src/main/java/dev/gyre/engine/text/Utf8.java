package dev.gyre.engine.text;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** UTF-8 by the Encoding Standard, which differs from the JDK only in what replaces a surrogate. */
public final class Utf8 {
    private static final char REPLACEMENT = '\uFFFD';

    private Utf8() {}

    static String decode(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        if (text.indexOf(REPLACEMENT) < 0) {
            return text;
        }
        // The JDK replaces an encoded surrogate once; the standard replaces each of its bytes.
        byte[] marked = new byte[length];
        System.arraycopy(bytes, offset, marked, 0, length);
        for (int index = 0; index + 1 < length; index++) {
            if (marked[index] == (byte) 0xed && (marked[index + 1] & 0xe0) == 0xa0) {
                marked[index] = (byte) 0xff;
            }
        }
        return new String(marked, StandardCharsets.UTF_8);
    }

    /** With U+FFFD for each lone surrogate. */
    public static byte[] encode(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index))) {
                ByteBuffer bytes = ByteBuffer.allocate(length(text));
                put(text, bytes);
                return bytes.array();
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static int length(String text) {
        int length = 0;
        for (int index = 0; index < text.length(); ) {
            int point = text.codePointAt(index);
            length = Math.addExact(length, width(point));
            index += Character.charCount(point);
        }
        return length;
    }

    /** Puts the characters that fit whole, and returns how many UTF-16 units they were. */
    public static int put(String text, ByteBuffer target) {
        int index = 0;
        while (index < text.length()) {
            int point = scalar(text.codePointAt(index));
            int width = width(point);
            if (width > target.remaining()) {
                break;
            }
            int shift = 6 * (width - 1);
            target.put((byte) (width == 1 ? point : (0xff00 >> width) | (point >> shift)));
            for (shift -= 6; shift >= 0; shift -= 6) {
                target.put((byte) (0x80 | ((point >> shift) & 0x3f)));
            }
            index += Character.charCount(point);
        }
        return index;
    }

    private static int scalar(int point) {
        return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE ? REPLACEMENT : point;
    }

    private static int width(int point) {
        return point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    }
}
