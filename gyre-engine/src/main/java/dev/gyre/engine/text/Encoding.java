package dev.gyre.engine.text;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import dev.gyre.engine.Js;
import dev.gyre.engine.ScriptError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;

/**
 * Node's encodings, between script strings and bytes. The engine and {@link String} share their storage, so the only
 * copy is the conversion itself. Scripts name an encoding by its ordinal: see {@code base/bytes/encodings.js}.
 */
public enum Encoding {
    UTF8,
    LATIN1,
    ASCII,
    UTF16LE,
    BASE64,
    BASE64URL,
    HEX;

    private static final Encoding[] ALL = values();

    public static Encoding numbered(int number) {
        return ALL[number];
    }

    /** Takes every name that {@code Buffer} does. */
    public static Encoding named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "utf8", "utf-8" -> UTF8;
            case "latin1", "binary" -> LATIN1;
            case "ascii" -> ASCII;
            case "utf16le", "utf-16le", "ucs2", "ucs-2" -> UTF16LE;
            case "base64" -> BASE64;
            case "base64url" -> BASE64URL;
            case "hex" -> HEX;
            default -> throw ScriptError.type("ERR_UNKNOWN_ENCODING", "Unknown encoding: " + name);
        };
    }

    /** A copy of a view's bytes, or a string in UTF-8. */
    public static byte[] copyOfData(Object value) {
        return Js.isString(value) ? UTF8.encode(value) : Js.copyOfBytes(value);
    }

    /** A new array with the bytes of a script string. */
    public byte[] encode(Object string) {
        TruffleString value = JSRuntime.toString(string);
        String text = value.toJavaStringUncached();
        return switch (this) {
            case UTF8 -> isWellFormed(value) ? text.getBytes(StandardCharsets.UTF_8) : Utf8.encode(text);
            case BASE64, BASE64URL -> Digits.parseBase64(text, this == BASE64URL);
            case HEX -> Digits.parseHex(LATIN1.encode(value));
            case LATIN1, ASCII, UTF16LE -> {
                byte[] bytes = new byte[byteLength(value)];
                write(value, ByteBuffer.wrap(bytes));
                yield bytes;
            }
        };
    }

    /** For Base64 and hex, the length if the text is all digits. */
    public int byteLength(Object string) {
        TruffleString value = JSRuntime.toString(string);
        int length = value.byteLength(TruffleString.Encoding.UTF_16) / 2;
        return switch (this) {
            case UTF8 -> isAscii(value) ? length : Utf8.length(value.toJavaStringUncached());
            case LATIN1, ASCII -> length;
            case UTF16LE -> Math.multiplyExact(length, 2);
            case BASE64, BASE64URL -> Digits.base64Length(value.toJavaStringUncached());
            case HEX -> length / 2;
        };
    }

    /** Puts as many whole characters as fit at the target's position, moves it on, and returns the number of bytes. */
    public int write(Object string, ByteBuffer target) {
        TruffleString value = JSRuntime.toString(string);
        String text = value.toJavaStringUncached();
        int start = target.position();
        if (this == LATIN1 || this == ASCII || (this == UTF8 && isAscii(value))) {
            putLowBytes(text, target);
        } else if (this == UTF8) {
            Utf8.put(text, target);
        } else if (this == UTF16LE) {
            int count = Math.min(text.length(), target.remaining() / 2);
            target.slice().order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().put(text, 0, count);
            target.position(start + count * 2);
        } else {
            byte[] bytes = encode(value);
            target.put(bytes, 0, Math.min(bytes.length, target.remaining()));
        }
        return target.position() - start;
    }

    /** The text of the remaining bytes. The position does not move, and any thread may call. */
    public String decode(ByteBuffer bytes) {
        if (bytes.hasArray()) {
            return decode(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return decode(copy, 0, copy.length);
    }

    public String decode(byte[] bytes, int offset, int length) {
        return switch (this) {
            case UTF8 -> Utf8.decode(bytes, offset, length);
            case LATIN1 -> new String(bytes, offset, length, StandardCharsets.ISO_8859_1);
            case ASCII -> withoutHighBits(bytes, offset, length);
            // Not the charset, which would replace lone surrogates.
            case UTF16LE ->
                ByteBuffer.wrap(bytes, offset, length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asCharBuffer()
                        .toString();
            case BASE64 -> LATIN1.decode(Base64.getEncoder().encode(ByteBuffer.wrap(bytes, offset, length)));
            case BASE64URL ->
                LATIN1.decode(Base64.getUrlEncoder().withoutPadding().encode(ByteBuffer.wrap(bytes, offset, length)));
            case HEX -> new String(Digits.hexOf(bytes, offset, length), StandardCharsets.ISO_8859_1);
        };
    }

    private static boolean isAscii(TruffleString value) {
        return value.getCodeRangeUncached(TruffleString.Encoding.UTF_16) == TruffleString.CodeRange.ASCII;
    }

    private static boolean isWellFormed(TruffleString value) {
        return value.getStringCompactionLevelUncached(TruffleString.Encoding.UTF_16) == TruffleString.CompactionLevel.S1
                || value.isValidUncached(TruffleString.Encoding.UTF_16);
    }

    @SuppressWarnings("deprecation") // Deprecated because it drops each high byte, which is Node's rule.
    private static void putLowBytes(String text, ByteBuffer target) {
        int count = Math.min(text.length(), target.remaining());
        if (target.hasArray()) {
            text.getBytes(0, count, target.array(), target.arrayOffset() + target.position());
            target.position(target.position() + count);
        } else {
            byte[] bytes = new byte[count];
            text.getBytes(0, count, bytes, 0);
            target.put(bytes);
        }
    }

    private static String withoutHighBits(byte[] bytes, int offset, int length) {
        byte[] low = new byte[length];
        for (int index = 0; index < length; index++) {
            low[index] = (byte) (bytes[offset + index] & 0x7f);
        }
        return new String(low, StandardCharsets.ISO_8859_1);
    }
}
