package dev.gyre.engine.shapes;

import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Arrays;

/** What a reader has read of the objects and arrays that are open. Each is filled in one step when it closes. */
public final class Parts {
    private final PlainObjects objects;
    private Object[] parts = new Object[16];
    private int size;

    public Parts(PlainObjects objects) {
        this.objects = objects;
    }

    /** Where the next part will lie. */
    public int mark() {
        return size;
    }

    public void dropFrom(int mark) {
        size = mark;
    }

    public void add(Object part) {
        if (size == parts.length) {
            parts = Arrays.copyOf(parts, 2 * size);
        }
        parts[size++] = part;
    }

    /** Takes the parts since the mark, which are a string key and its value by turns, for a new, ordinary object. */
    public JSObject closeObject(JSObject empty, int mark) {
        objects.fill(empty, parts, mark, size);
        size = mark;
        return empty;
    }

    /** Takes the parts since the mark, for an array of the narrowest of the engine's forms that holds them. */
    public JSObject closeArray(JSRealm js, int mark) {
        JSContext context = js.getContext();
        int end = size;
        int count = end - mark;
        size = mark;
        if (count == 0) {
            return JSArray.createEmptyZeroLength(context, js);
        }
        int integers = 0;
        int doubles = 0;
        int references = 0;
        for (int index = mark; index < end; index++) {
            integers += parts[index] instanceof Integer ? 1 : 0;
            doubles += parts[index] instanceof Double ? 1 : 0;
            references += parts[index] instanceof JSDynamicObject ? 1 : 0;
        }
        if (integers == count) {
            int[] elements = new int[count];
            Arrays.setAll(elements, index -> (Integer) parts[mark + index]);
            return JSArray.createZeroBasedIntArray(context, js, elements);
        }
        if (integers + doubles == count) {
            double[] elements = new double[count];
            Arrays.setAll(elements, index -> ((Number) parts[mark + index]).doubleValue());
            return JSArray.createZeroBasedDoubleArray(context, js, elements);
        }
        return references == count
                ? JSArray.createZeroBasedJSObjectArray(
                        context, js, Arrays.copyOfRange(parts, mark, end, JSDynamicObject[].class))
                : JSArray.createZeroBasedObjectArray(context, js, Arrays.copyOfRange(parts, mark, end));
    }
}
