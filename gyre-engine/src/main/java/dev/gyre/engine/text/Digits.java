package dev.gyre.engine.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** Reads Base64 and hex as {@code Buffer} does, which never refuses: the JDK's decoders throw. */
final class Digits {
    /** From this length the JDK's decoder gains more on usual text than its exception costs on other text. */
    private static final int LONG_TEXT = 2048;

    private static final byte[] BASE64 = new byte[256];
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] HEX = new byte[256];

    static {
        Arrays.fill(BASE64, (byte) -1);
        String alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (int digit = 0; digit < alphabet.length(); digit++) {
            BASE64[alphabet.charAt(digit)] = (byte) digit;
        }
        BASE64['-'] = 62;
        BASE64['_'] = 63;
        for (int unit = 0; unit < HEX.length; unit++) {
            HEX[unit] = (byte) (HexFormat.isHexDigit(unit) ? HexFormat.fromHexDigit(unit) : -1);
        }
    }

    private Digits() {}

    static int base64Length(String text) {
        long digits = (long) text.length() - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0);
        return (int) (digits * 3 / 4);
    }

    /** Takes both alphabets, skips other characters, and stops at padding. */
    static byte[] parseBase64(String text, boolean isForUrls) {
        if (text.length() < LONG_TEXT || text.indexOf('\n') >= 0) {
            return parseLoosely(text);
        }
        try {
            return (isForUrls ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(text);
        } catch (IllegalArgumentException unusual) {
            return parseLoosely(text);
        }
    }

    private static byte[] parseLoosely(String text) {
        byte[] bytes = new byte[base64Length(text)];
        int size = 0;
        int bits = 0;
        int bitCount = 0;
        for (int index = 0; index < text.length(); index++) {
            int character = text.charAt(index) & 0xff;
            int digit = BASE64[character];
            if (digit >= 0) {
                bits = (bits << 6) | digit;
                bitCount += 6;
                if (bitCount >= 8) {
                    bitCount -= 8;
                    bytes[size++] = (byte) (bits >> bitCount);
                }
            } else if (character == '=') {
                break;
            }
        }
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    /** Not {@link HexFormat}, which tests its options for each digit. */
    static byte[] hexOf(byte[] bytes, int offset, int length) {
        byte[] digits = new byte[2 * length];
        for (int index = 0; index < length; index++) {
            digits[2 * index] = HEX_DIGITS[bytes[offset + index] >> 4 & 0xf];
            digits[2 * index + 1] = HEX_DIGITS[bytes[offset + index] & 0xf];
        }
        return digits;
    }

    /** Stops at the first pair that is not hex. */
    static byte[] parseHex(byte[] digits) {
        byte[] bytes = new byte[digits.length / 2];
        for (int index = 0; index < bytes.length; index++) {
            int pair = HEX[digits[2 * index] & 0xff] << 4 | HEX[digits[2 * index + 1] & 0xff];
            if (pair < 0) {
                return Arrays.copyOf(bytes, index);
            }
            bytes[index] = (byte) pair;
        }
        return bytes;
    }
}
