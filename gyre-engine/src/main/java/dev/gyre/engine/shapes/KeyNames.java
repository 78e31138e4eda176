package dev.gyre.engine.shapes;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import org.jspecify.annotations.Nullable;

/** The script strings of recent property names, so that one is neither made nor hashed again. Threads may race. */
public final class KeyNames {
    private static final int SLOTS = 4096;
    private static final int MAX_LENGTH = 64;

    private record Name(String text, TruffleString key) {}

    private final @Nullable Name[] names = new Name[SLOTS];

    public TruffleString of(String text, int from, int to) {
        if (to - from > MAX_LENGTH) {
            return Strings.fromJavaString(text.substring(from, to));
        }
        int hash = 0;
        for (int index = from; index < to; index++) {
            hash = 31 * hash + text.charAt(index);
        }
        int slot = (hash ^ (hash >>> 12)) & (SLOTS - 1);
        Name name = names[slot];
        if (name == null || !isAt(name.text(), text, from, to)) {
            String own = text.substring(from, to);
            name = new Name(own, Strings.fromJavaString(own));
            names[slot] = name;
        }
        return name.key();
    }

    /** For so few characters, this is quicker than {@code regionMatches}. */
    private static boolean isAt(String name, String text, int from, int to) {
        boolean isSame = name.length() == to - from;
        for (int index = 0; isSame && index < name.length(); index++) {
            isSame = name.charAt(index) == text.charAt(from + index);
        }
        return isSame;
    }
}
