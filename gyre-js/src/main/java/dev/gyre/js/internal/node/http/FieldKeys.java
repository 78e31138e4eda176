package dev.gyre.js.internal.node.http;

import dev.gyre.engine.Js;
import dev.gyre.io.internal.http.wire.Syntax;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lower case of fields' names, as script strings. Most programs use the same few again and again. */
final class FieldKeys {
    private static final int CACHED_NAMES = 256;
    private static final int LONGEST_CACHED_NAME = 64;

    /** A name, then its key. */
    private final @Nullable Object[] keys = new Object[CACHED_NAMES * 2];

    /** Null if the name is not a token. */
    @Nullable
    Object of(String name) {
        int slot = (name.hashCode() & (CACHED_NAMES - 1)) * 2;
        if (name.equals(keys[slot])) {
            return keys[slot + 1];
        }
        if (!Syntax.isToken(name)) {
            return null;
        }
        Object key = Js.constant(name.toLowerCase(Locale.ROOT));
        if (name.length() <= LONGEST_CACHED_NAME) {
            keys[slot] = name;
            keys[slot + 1] = key;
        }
        return key;
    }
}
