package dev.gyre.engine;

import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.engine.shapes.Parts;

/** Makes plain objects, for a binding that gives the same few lists of keys again and again. */
public final class Records {
    private Records() {}

    /** Takes a {@linkplain Js#constant script string} and its value, by turns. Values cross by {@link Realm#toJs}. */
    public static Object of(Realm realm, Object[] keysAndValues) {
        Parts parts = PlainData.of(realm).newParts();
        for (Object part : keysAndValues) {
            parts.add(realm.toJs(part));
        }
        return parts.closeObject((JSObject) realm.newObject(), 0);
    }
}
