package dev.gyre.js.internal.web.url;

import dev.gyre.engine.text.Encoding;
import dev.gyre.engine.text.Utf8;
import java.util.Arrays;
import java.util.HexFormat;

/** The URL Standard's percent-encode sets. Each has the controls and all that is not ASCII, as well as those listed. */
enum Percent {
    CONTROLS(""),
    FRAGMENT(" \"<>`"),
    QUERY(" \"#<>"),
    SPECIAL_QUERY(" \"#<>'"),
    PATH(" \"#<>?^`{}"),
    USERINFO(" \"#<>?^`{}/:;=@[\\]|"),
    FORM(" \"#<>?^`{}/:;=@[\\]|$%&+,!'()~");

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final long low;
    private final long high;

    Percent(String members) {
        long[] bits = {0xffffffffL, 1L << 63};
        for (int index = 0; index < members.length(); index++) {
            bits[members.charAt(index) / 64] |= 1L << (members.charAt(index) % 64);
        }
        low = bits[0];
        high = bits[1];
    }

    private boolean has(int character) {
        return character >= 128 || (((character < 64 ? low : high) >>> character) & 1) != 0;
    }

    String encode(String text) {
        int plain = 0;
        while (plain < text.length() && !has(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        byte[] units = Utf8.encode(text);
        int escapes = 0;
        for (int index = plain; index < units.length; index++) {
            escapes += has(units[index] & 0xff) ? 1 : 0;
        }
        byte[] encoded = Arrays.copyOf(units, Math.toIntExact(units.length + 2L * escapes));
        int size = plain;
        for (int index = plain; index < units.length; index++) {
            byte unit = units[index];
            if (unit == ' ' && this == FORM) {
                encoded[size++] = '+';
            } else if (has(unit & 0xff)) {
                encoded[size++] = '%';
                encoded[size++] = (byte) HEX.toHighHexDigit(unit);
                encoded[size++] = (byte) HEX.toLowHexDigit(unit);
            } else {
                encoded[size++] = unit;
            }
        }
        return Encoding.LATIN1.decode(encoded, 0, size);
    }

    /** A percent sign that starts no escape stays. */
    static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        byte[] bytes = Utf8.encode(text);
        int size = 0;
        int at = 0;
        while (at < bytes.length) {
            int unit = bytes[at++];
            if (unit == '%'
                    && at + 1 < bytes.length
                    && HexFormat.isHexDigit(bytes[at])
                    && HexFormat.isHexDigit(bytes[at + 1])) {
                unit = HexFormat.fromHexDigit(bytes[at]) * 16 + HexFormat.fromHexDigit(bytes[at + 1]);
                at += 2;
            }
            bytes[size++] = (byte) unit;
        }
        return Encoding.UTF8.decode(bytes, 0, size);
    }
}
