package dev.gyre.engine.shapes;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.access.PropertySetNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Fills new, ordinary objects from data, such as JSON. A list of keys that comes back often gets code of its own, which
 * looks nothing up. All of an engine's threads share this: a race loses a count, or makes the code twice.
 */
public final class PlainObjects {
    private static final int SLOTS = 2048;
    private static final int MAX_KEYS = 100;
    private static final int MAX_KEY_LENGTH = 64;
    private static final int USES_UNTIL_HOT = 32;

    /** Each use adds one to its credit, and each other list that wants its slot takes one. */
    private static final class KeyList {
        final TruffleString[] keys;
        int credit;
        volatile @Nullable CallTarget code;

        KeyList(TruffleString[] keys) {
            this.keys = keys;
        }

        boolean isOf(Object[] parts, int from, int count) {
            boolean isSame = keys.length == count;
            for (int index = 0; isSame && index < count; index++) {
                Object key = parts[from + 2 * index];
                isSame = key == keys[index] || keys[index].equals(key);
            }
            return isSame;
        }
    }

    private final @Nullable KeyList[] lists = new KeyList[SLOTS];

    /** Defines properties as a literal would. The parts in the range are a string key and its value, by turns. */
    void fill(JSObject empty, Object[] parts, int from, int to) {
        int count = (to - from) / 2;
        CallTarget code = count == 0 || count > MAX_KEYS ? null : codeFor(empty.getJSContext(), parts, from, count);
        if (code != null) {
            code.call(empty, parts, from);
        } else {
            for (int index = from; index < to; index += 2) {
                JSRuntime.createDataProperty(empty, parts[index], parts[index + 1]);
            }
        }
    }

    private @Nullable CallTarget codeFor(JSContext context, Object[] parts, int from, int count) {
        int hash = 0;
        for (int index = 0; index < count; index++) {
            hash = 31 * hash + ((TruffleString) parts[from + 2 * index]).hashCode();
        }
        int slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
        KeyList list = lists[slot];
        if (list == null || !list.isOf(parts, from, count)) {
            if (list == null || --list.credit < 0) {
                lists[slot] = listOf(parts, from, count);
            }
            return null;
        }
        // The cap keeps threads from writing to what they share.
        if (list.credit < 2 * USES_UNTIL_HOT && ++list.credit == USES_UNTIL_HOT && list.code == null) {
            list.code = new FillRoot(context, list.keys).getCallTarget();
        }
        return list.code;
    }

    /** Null if the keys do not suit. */
    private static @Nullable KeyList listOf(Object[] parts, int from, int count) {
        TruffleString[] keys = new TruffleString[count];
        for (int index = 0; index < count; index++) {
            keys[index] = (TruffleString) parts[from + 2 * index];
            if (keys[index].byteLength(TruffleString.Encoding.UTF_16) > 2 * MAX_KEY_LENGTH
                    || JSRuntime.isArrayIndex(keys[index])) {
                return null;
            }
        }
        return new KeyList(keys);
    }

    /** Its arguments are the object, the parts, and the index of the first key. */
    private static final class FillRoot extends JavaScriptRootNode {
        @Children
        private final PropertySetNode[] setters;

        FillRoot(JSContext context, TruffleString[] keys) {
            super(context.getLanguage());
            setters = Arrays.stream(keys)
                    .map(key -> PropertySetNode.createImpl(key, false, context, true, true, JSAttributes.getDefault()))
                    .toArray(PropertySetNode[]::new);
        }

        @Override
        @ExplodeLoop
        public Object execute(VirtualFrame frame) {
            JSObject object = (JSObject) frame.getArguments()[0];
            Object[] parts = (Object[]) frame.getArguments()[1];
            int from = (Integer) frame.getArguments()[2];
            for (int index = 0; index < setters.length; index++) {
                setters[index].setValue(object, parts[from + 2 * index + 1]);
            }
            return object;
        }
    }
}
