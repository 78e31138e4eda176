package dev.gyre.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.SafeInteger;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads script values. Outside this package they are opaque objects, to be used only on their loop's thread. {@link
 * Realm#toJs} goes the other way.
 */
public final class Js {
    public static final Object UNDEFINED = Undefined.instance;
    public static final Object NULL = Null.instance;

    static final double NANOS_PER_MILLI = 1e6;

    private Js() {}

    /** A time as scripts take it. */
    public static double millis(long nanos) {
        return nanos / NANOS_PER_MILLI;
    }

    /** Whether the value is {@code undefined} or {@code null}. */
    public static boolean isAbsent(Object value) {
        return value == Undefined.instance || value == Null.instance;
    }

    public static boolean isString(Object value) {
        return value instanceof TruffleString;
    }

    public static boolean isNumber(Object value) {
        return JSRuntime.isNumber(value);
    }

    public static boolean isFunction(Object value) {
        return JSRuntime.isCallable(value);
    }

    public static boolean isArray(Object value) {
        return value instanceof JSArrayObject;
    }

    public static String string(Object value) {
        return JSRuntime.toString(value).toJavaStringUncached();
    }

    public static double number(Object value) {
        return value instanceof Integer small ? small : JSRuntime.toDouble(value);
    }

    public static int int32(Object value) {
        if (value instanceof Integer small) {
            return small;
        }
        // A script's arithmetic often leaves a whole number in a wider form.
        if (value instanceof SafeInteger wide) {
            return wide.intValue();
        }
        return value instanceof Double real ? JSRuntime.toInt32(real.doubleValue()) : JSRuntime.toInt32(value);
    }

    public static boolean bool(Object value) {
        return value instanceof Boolean flag ? flag : JSRuntime.toBoolean(value);
    }

    /** A script string, made once for a name that is used often. */
    public static Object constant(String text) {
        return Strings.fromJavaString(text);
    }

    /** A symbol that is like no other, and that realms may share. */
    public static Object symbol(String description) {
        return Symbol.create(Strings.fromJavaString(description));
    }

    public static Object get(Object object, String key) {
        return JSObject.get((JSDynamicObject) object, Strings.fromJavaString(key));
    }

    /** The same by a {@link #constant}, which saves converting and hashing the name. */
    public static Object getByConstant(Object object, Object key) {
        return JSObject.get((JSDynamicObject) object, key);
    }

    /** Keeps a plain object's properties in a hash table. In the usual layout, deleting one costs as much as all. */
    public static Object asTable(Object object) {
        JSDictionary.makeDictionaryObject((JSDynamicObject) object, "table");
        return object;
    }

    /** The object's own enumerable string keys. */
    public static List<String> keys(Object object) {
        return JSObject.enumerableOwnNames((JSDynamicObject) object).stream()
                .map(TruffleString::toJavaStringUncached)
                .toList();
    }

    /** A copy of an array's elements. */
    public static List<Object> list(Object array) {
        int length = array instanceof JSArrayObject plain
                ? (int) JSArray.arrayGetLength(plain)
                : int32(JSObject.get((JSDynamicObject) array, Strings.LENGTH));
        List<Object> elements = new ArrayList<>(length);
        for (int index = 0; index < length; index++) {
            elements.add(JSObject.get((JSDynamicObject) array, index));
        }
        return elements;
    }

    /** A quicker copy, of an array that a built-in made and that has no holes or getters. */
    public static Object[] restArguments(Object array) {
        return JSArray.toArray((JSArrayObject) array);
    }

    /** A view, not a copy, of a typed array, {@code DataView} or {@code ArrayBuffer}. Its position is 0. */
    public static ByteBuffer bytes(Object value) {
        if (value instanceof JSTypedArrayObject view) {
            return slice(view.getArrayBuffer(), view.getByteOffset(), view.getByteLength());
        }
        if (value instanceof JSDataViewObject view) {
            return slice(view.getArrayBuffer(), view.getByteOffset(), view.getByteLength());
        }
        if (value instanceof JSArrayBufferObject buffer) {
            return slice(buffer, 0, buffer.getByteLength());
        }
        throw ScriptError.type("ERR_INVALID_ARG_TYPE", "Expected a Buffer, TypedArray, DataView or ArrayBuffer");
    }

    /** The same bytes in an array that the script cannot change. */
    public static byte[] copyOfBytes(Object value) {
        ByteBuffer view = bytes(value);
        byte[] copy = new byte[view.remaining()];
        view.get(copy);
        return copy;
    }

    private static ByteBuffer slice(JSArrayBufferObject buffer, int offset, int length) {
        if (buffer.isDetached() || offset + length > buffer.getByteLength()) {
            return ByteBuffer.allocate(0);
        }
        return buffer instanceof JSArrayBufferObject.Heap heap
                ? ByteBuffer.wrap(heap.getByteArray(), offset, length).slice()
                : ((JSArrayBufferObject.DirectBase) buffer).getByteBuffer().slice(offset, length);
    }

    /** The Java object that was given to a script as an opaque handle, or that an object holds as {@code handle}. */
    public static <T> T handle(Object value, Class<T> type) {
        Object held = !(value instanceof Handle) && value instanceof JSObject ? get(value, "handle") : value;
        Object target = held instanceof Handle handle ? handle.target() : held;
        if (!type.isInstance(target)) {
            throw ScriptError.type("ERR_INVALID_THIS", "Expected a " + type.getSimpleName());
        }
        return type.cast(target);
    }
}
