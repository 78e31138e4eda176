package dev.gyre.inspect.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Text as a terminal lays it out. */
final class Cells {
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");
    /** Pairs of first and last: the East Asian and emoji blocks that take two cells. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFF00, 0xFF60, 0x1F300, 0x1FAFF, 0x20000,
        0x3FFFD
    };

    private Cells() {}

    /** A program's text without its colours, and with nothing left in it that a terminal would obey. */
    static String plain(String text) {
        return CONTROL.matcher(COLOUR.matcher(text).replaceAll("").replace('\t', ' '))
                .replaceAll(
                        found -> String.format("\\\\u%04x", (int) found.group().charAt(0)));
    }

    static String pad(String text, int width) {
        return text
                + " "
                        .repeat(Math.max(
                                0, width - text.codePoints().map(Cells::widthOf).sum()));
    }

    /** As much of the start as fits, with a {@code ~} if that is not all. */
    static String cut(String line, int width) {
        String text = plain(line);
        return fit(text, 0, width) == text.length() ? text : text.substring(0, fit(text, 0, width - 1)) + "~";
    }

    /** Breaks one line of text at spaces where it can. It gives at least one line. */
    static List<String> wrap(String line, int width) {
        String text = plain(line);
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            int end = fit(text, start, width);
            int space = end;
            while (end < text.length() && space > start && text.charAt(space) != ' ') {
                space--;
            }
            boolean breaksAtSpace = end < text.length() && space > start;
            lines.add(text.substring(start, breaksAtSpace ? space : end));
            start = breaksAtSpace ? space + 1 : end;
        } while (start < text.length());
        return lines;
    }

    private static int fit(String text, int start, int width) {
        int end = start;
        int used = 0;
        while (end < text.length() && used + widthOf(text.codePointAt(end)) <= width) {
            used += widthOf(text.codePointAt(end));
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private static int widthOf(int codePoint) {
        for (int index = 0; index < WIDE.length && codePoint >= WIDE[index]; index += 2) {
            if (codePoint <= WIDE[index + 1]) {
                return 2;
            }
        }
        int type = Character.getType(codePoint);
        return type == Character.NON_SPACING_MARK || type == Character.FORMAT ? 0 : 1;
    }
}
