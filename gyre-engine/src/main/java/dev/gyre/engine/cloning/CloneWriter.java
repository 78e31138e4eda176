package dev.gyre.engine.cloning;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyModuleObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.engine.Js;
import dev.gyre.engine.PlainData;
import dev.gyre.engine.Realm;
import dev.gyre.engine.cloning.Cloned.Tag;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first half of a structured clone. */
public final class CloneWriter {
    /** What the writer asks of the script. */
    public interface Platform {
        /** A value to write in place of an instance of a class, or {@code undefined} to write its properties. */
        Object describe(Object instance);

        /** The {@code DataCloneError} to throw. */
        RuntimeException refuse(String message);
    }

    private static final HiddenKey UNCLONEABLE = new HiddenKey("Uncloneable");
    static final String DETACHED = "An ArrayBuffer is detached and could not be cloned.";
    static final TruffleString MESSAGE = Strings.constant("message");
    static final TruffleString STACK = Strings.constant("stack");
    static final TruffleString CAUSE = Strings.constant("cause");

    private final Realm realm;
    private final Platform platform;
    private final List<Object> tokens = new ArrayList<>(16);
    private final IdentityHashMap<JSArrayBufferObject, Cloned.Bytes> moved = new IdentityHashMap<>(0);
    private boolean hasPlatformObjects;
    private @Nullable JSObject root;
    private @Nullable IdentityHashMap<Object, Cloned.Earlier> seen;

    private CloneWriter(Realm realm, Platform platform) {
        this.realm = realm;
        this.platform = platform;
    }

    /** The memory of the transferred array buffers moves with no copy. They are detached only if all goes well. */
    public static Cloned write(Realm realm, Object value, List<Object> transferred, Platform platform) {
        if (transferred.isEmpty() && isPrimitive(value)) {
            return new Cloned(new Object[] {value}, false);
        }
        CloneWriter writer = new CloneWriter(realm, platform);
        transferred.forEach(buffer -> writer.moved.put((JSArrayBufferObject) buffer, new Cloned.Bytes()));
        writer.write(value);
        writer.moved.keySet().forEach(writer::checkAttached);
        writer.moved.forEach((buffer, bytes) -> {
            fill(bytes, buffer, true);
            JSArrayBuffer.detachArrayBuffer(buffer);
        });
        return new Cloned(writer.tokens.toArray(), writer.hasPlatformObjects);
    }

    public static void markUncloneable(Object value) {
        if (value instanceof JSObject object) {
            JSObjectUtil.putHiddenProperty(object, UNCLONEABLE, true);
        }
    }

    public static boolean isArrayBuffer(Object value) {
        return value instanceof JSArrayBufferObject && !(value instanceof JSArrayBufferObject.Shared);
    }

    private static boolean isPrimitive(Object value) {
        return !(value instanceof Symbol) && JSRuntime.isJSPrimitive(value);
    }

    /** Whether it has only properties, and none of the engine's own state. */
    static boolean isInstance(JSObject object) {
        return JSOrdinary.isJSOrdinaryObject(object) || JSDictionary.isJSDictionaryObject(object);
    }

    static boolean isPlain(Realm realm, JSObject object) {
        Object prototype = JSObject.getPrototype(object);
        return prototype == realm.js().getObjectPrototype() || prototype == Null.instance;
    }

    private void write(Object value) {
        if (isPrimitive(value)) {
            tokens.add(value);
            return;
        }
        if (!(value instanceof JSObject object)) {
            throw refuse(value);
        }
        Cloned.Earlier earlier = number(object);
        if (earlier != null) {
            tokens.add(earlier);
        } else if (isInstance(object)
                || object instanceof JSErrorObject
                || object instanceof JSWebAssemblyModuleObject) {
            writeInstance(object);
        } else if (object instanceof JSArrayObject array) {
            add(Tag.ARRAY, realm.toJs(JSArray.arrayGetLength(array)));
            writeElements(object);
        } else if (object instanceof JSArrayBufferObject buffer) {
            writeBuffer(buffer);
        } else if (object instanceof JSArrayBufferViewBase view) {
            writeView(view);
        } else {
            writeBuiltin(object);
        }
    }

    /** Null for an object that is new. Many messages hold just one, which needs no table. */
    private Cloned.@Nullable Earlier number(JSObject object) {
        if (root == null) {
            root = object;
            return null;
        }
        if (seen == null) {
            seen = new IdentityHashMap<>();
            seen.put(root, new Cloned.Earlier(0));
        }
        return seen.putIfAbsent(object, new Cloned.Earlier(seen.size()));
    }

    private void writeInstance(JSObject object) {
        if (JSObjectUtil.hasHiddenProperty(object, UNCLONEABLE)) {
            throw platform.refuse("Cannot clone object of unsupported type.");
        }
        Object description = isPlain(realm, object) ? Undefined.instance : platform.describe(object);
        if (description != Undefined.instance) {
            hasPlatformObjects = true;
            tokens.add(Tag.PLATFORM);
            write(description);
        } else if (object instanceof JSErrorObject) {
            writeError(object);
        } else if (JSDictionary.isJSDictionaryObject(object)) {
            tokens.add(Tag.TABLE);
            writeElements(object);
        } else {
            tokens.add(Tag.OBJECT);
            writeFields(object);
        }
    }

    private void writeFields(JSObject object) {
        for (PlainData.Field field : PlainData.of(realm).fieldsOf(object)) {
            Object value = field.read(object);
            if (value != null) {
                tokens.add(field.key);
                write(value);
            }
        }
        tokens.add(Tag.END);
    }

    private void writeElements(JSObject object) {
        int length = PlainData.of(realm).lengthIfDense(object);
        for (int index = 0; index < length; index++) {
            writeElement(object, index);
        }
        List<TruffleString> keys = length < 0 ? JSObject.enumerableOwnNames(object) : List.of();
        for (TruffleString key : keys) {
            long index = JSRuntime.propertyKeyToArrayIndex(key);
            if (index >= 0 && index <= Integer.MAX_VALUE) {
                writeElement(object, (int) index);
            } else if (JSObject.hasOwnProperty(object, key)) {
                tokens.add(key);
                write(JSObject.get(object, key));
            }
        }
        tokens.add(Tag.END);
    }

    private void writeElement(JSObject object, int index) {
        // A getter that ran earlier may have deleted it.
        if (JSObject.hasOwnProperty(object, index)) {
            tokens.add(index);
            write(JSObject.get(object, index));
        }
    }

    private void writeError(JSObject error) {
        String name = Js.string(JSObject.get(error, Strings.NAME));
        add(Tag.ERROR, Wire.ERROR_TYPES.contains(name) ? name : "Error");
        Object stack = JSObject.get(error, STACK);
        add(STACK, Js.isString(stack) ? stack : Undefined.instance);
        PropertyDescriptor message = JSObject.getOwnProperty(error, MESSAGE);
        if (message != null && message.isDataDescriptor()) {
            add(MESSAGE, JSRuntime.toString(message.getValue()));
        }
        PropertyDescriptor cause = JSObject.getOwnProperty(error, CAUSE);
        if (cause != null && cause.isDataDescriptor()) {
            tokens.add(CAUSE);
            write(cause.getValue());
        }
        tokens.add(Tag.END);
    }

    private void writeBuffer(JSArrayBufferObject buffer) {
        if (buffer instanceof JSArrayBufferObject.Shared shared) {
            tokens.add(new Cloned.SharedBytes(
                    shared.getByteBuffer(),
                    shared.getByteLengthObject(),
                    shared.getMaxByteLength(),
                    shared.getWaiterList()));
            return;
        }
        checkAttached(buffer);
        Cloned.Bytes bytes = moved.get(buffer);
        tokens.add(bytes != null ? bytes : fill(new Cloned.Bytes(), buffer, false));
    }

    private static Cloned.Bytes fill(Cloned.Bytes bytes, JSArrayBufferObject buffer, boolean mayTakeMemory) {
        bytes.length = buffer.getByteLength();
        bytes.maxLength = buffer.getMaxByteLength();
        if (buffer instanceof JSArrayBufferObject.Heap heap) {
            bytes.content =
                    mayTakeMemory ? heap.getByteArray() : heap.getByteArray().clone();
        } else {
            bytes.content = new byte[Math.max(bytes.length, bytes.maxLength)];
            Js.bytes(buffer).get(bytes.content, 0, bytes.length);
        }
        return bytes;
    }

    private void checkAttached(JSArrayBufferObject buffer) {
        if (buffer.isDetached()) {
            throw platform.refuse(DETACHED);
        }
    }

    private void writeView(JSArrayBufferViewBase view) {
        int length;
        if (view instanceof JSTypedArrayObject array) {
            add(Tag.VIEW, array.getArrayType().getFactory());
            length = array.getLengthFixed();
        } else {
            add(Tag.VIEW, Undefined.instance);
            length = ((JSDataViewObject) view).getByteLengthFixed();
        }
        write(view.getArrayBuffer());
        add(view.getByteOffset(), view.hasAutoLength() ? Undefined.instance : length);
    }

    private void writeBuiltin(JSObject object) {
        if (object instanceof JSMapObject map) {
            writeEntries(Tag.MAP, map.getMap());
        } else if (object instanceof JSSetObject set) {
            writeEntries(Tag.SET, set.getMap());
        } else if (object instanceof JSDateObject date) {
            add(Tag.DATE, date.getTimeMillis());
        } else if (object instanceof JSRegExpObject pattern) {
            String literal = JSRegExp.prototypeToString(pattern).toJavaStringUncached();
            int end = literal.lastIndexOf('/');
            add(Tag.REGEXP, literal.substring(1, end));
            tokens.add(literal.substring(end + 1));
        } else if (object instanceof JSNumberObject boxed) {
            add(Tag.BOXED, boxed.getNumber());
        } else if (object instanceof JSStringObject boxed) {
            add(Tag.BOXED, boxed.getString());
        } else if (object instanceof JSBooleanObject boxed) {
            add(Tag.BOXED, boxed.getBooleanValue());
        } else if (object instanceof JSBigIntObject boxed) {
            add(Tag.BOXED, boxed.getBigIntValue());
        } else {
            throw refuse(object);
        }
    }

    private void writeEntries(Tag tag, JSHashMap entries) {
        tokens.add(tag);
        partsOf(entries, tag == Tag.MAP).forEach(this::write);
        tokens.add(Tag.END);
    }

    /** Listed before any is written, since a getter inside one of them may change the collection. */
    static List<Object> partsOf(JSHashMap entries, boolean withValues) {
        List<Object> parts = new ArrayList<>();
        for (JSHashMap.Cursor cursor = entries.getEntries(); cursor.advance(); ) {
            parts.add(cursor.getKey());
            if (withValues) {
                parts.add(cursor.getValue());
            }
        }
        return parts;
    }

    private void add(Object first, Object second) {
        tokens.add(first);
        tokens.add(second);
    }

    private RuntimeException refuse(Object value) {
        return platform.refuse(refusal(value));
    }

    static String refusal(Object value) {
        String shown = Js.isFunction(value)
                ? Js.string(value)
                : value instanceof JSObject object ? "#<" + object.getClassName() + ">" : value.toString();
        return shown + " could not be cloned.";
    }
}
