package dev.gyre.engine;

import com.oracle.truffle.api.object.PropertyGetter;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.objects.PropertyProxy;
import dev.gyre.engine.shapes.Parts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes ordinary objects apart and makes them, for JSON and clones, with no look-up for each property. */
public final class PlainData {
    private static final int LAYOUTS = 256;

    /** The enumerable properties of a shape. */
    record Layout(Shape shape, boolean hasToJson, List<Field> fields) {}

    public static final class Field {
        public final TruffleString key;
        /** The key as a number if it is an array's index, or else as it is. */
        public final Object indexOrKey;

        final PropertyGetter getter;
        /** The quoted key and its colon, once JSON has been written. */
        @Nullable
        String jsonLabel;

        private Field(Shape shape, TruffleString key) {
            this.key = key;
            indexOrKey = indexOrKey(key);
            getter = shape.makePropertyGetter(key);
        }

        /** Runs the property's getter, if it has one. Null if an earlier getter has deleted the property. */
        public @Nullable Object read(JSObject owner) {
            Object stored = getter.accepts(owner) ? getter.get(owner) : null;
            if (stored != null && !(stored instanceof Accessor) && !(stored instanceof PropertyProxy)) {
                return stored;
            }
            return JSObject.hasOwnProperty(owner, key) ? JSObject.get(owner, key) : null;
        }
    }

    private final SharedCode code;
    private final @Nullable Layout[] layouts = new Layout[LAYOUTS];

    private PlainData(SharedCode code) {
        this.code = code;
    }

    public static PlainData of(Realm realm) {
        if (realm.agent.plainData == null) {
            realm.agent.plainData = new PlainData(realm.code);
        }
        return realm.agent.plainData;
    }

    public static Object indexOrKey(TruffleString key) {
        long index = JSRuntime.propertyKeyToArrayIndex(key);
        return JSRuntime.isArrayIndex(index) ? (Object) (double) index : key;
    }

    /** An ordinary object's enumerable properties, or those of an array that are not its elements. */
    public List<Field> fieldsOf(JSObject object) {
        return layoutOf(object.getShape()).fields();
    }

    Layout layoutOf(Shape shape) {
        int slot = shape.hashCode() & (LAYOUTS - 1);
        Layout layout = layouts[slot];
        if (layout == null || layout.shape() != shape) {
            List<Field> fields = JSShape.getEnumerablePropertyNames(shape).stream()
                    .map(key -> new Field(shape, key))
                    .toList();
            layout = new Layout(shape, shape.hasProperty(Strings.TO_JSON), fields);
            layouts[slot] = layout;
        }
        return layout;
    }

    /** The length of an array whose enumerable keys are all its indexes and no more. Otherwise -1. */
    public int lengthIfDense(JSObject object) {
        if (!(object instanceof JSArrayObject array)
                || !JSArray.isJSFastArray(array)
                || !fieldsOf(array).isEmpty()) {
            return -1;
        }
        ScriptArray elements = array.getArrayType();
        long length = elements.length(array);
        int count = 0;
        while (count < length && elements.hasElement(array, count)) {
            count++;
        }
        return count == length ? count : -1;
    }

    /** For an array that no script has seen yet. */
    public static void setElement(JSArrayObject array, long index, Object value) {
        array.setArrayType(array.getArrayType().setElement(array, index, value, false));
    }

    public Parts newParts() {
        return new Parts(code.plainObjects);
    }

    /** The script string for a property's name. */
    public TruffleString key(String name) {
        return code.keyNames.of(name, 0, name.length());
    }
}
