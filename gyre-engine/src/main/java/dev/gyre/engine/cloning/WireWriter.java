package dev.gyre.engine.cloning;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import dev.gyre.engine.Js;
import dev.gyre.engine.PlainData;
import dev.gyre.engine.Realm;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.List;

/** Writes values in V8's format. Unlike a clone, it may be stored, and a script may add bytes of its own. */
public final class WireWriter {
    /** What the writer asks of the script. */
    public interface Delegate {
        /** Whether only the script understands this instance of a class. */
        boolean isHostObject(Object instance);

        void writeHostObject(Object object);

        long sharedBufferId(Object buffer);

        RuntimeException refuse(String message);
    }

    private final Realm realm;
    private final WireOutput out = new WireOutput();
    private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Long> transferred = new IdentityHashMap<>(0);
    private final Delegate delegate;
    private boolean viewsAreHostObjects;

    public WireWriter(Realm realm, Delegate delegate) {
        this.realm = realm;
        this.delegate = delegate;
    }

    public WireOutput output() {
        return out;
    }

    public void treatViewsAsHostObjects(boolean asHostObjects) {
        viewsAreHostObjects = asHostObjects;
    }

    /** The buffer is written as this number, and the reader is given it apart. */
    public void transfer(long id, Object buffer) {
        transferred.put(buffer, id);
    }

    public void writeHeader() {
        out.tag(Wire.HEADER).varint(Wire.VERSION);
    }

    public void write(Object value) {
        if (value instanceof TruffleString text) {
            writeString(text.toJavaStringUncached());
        } else if (value instanceof JSObject object) {
            writeObject(object);
        } else if (Js.isNumber(value)) {
            writeNumber(Js.number(value));
        } else if (value instanceof Boolean flag) {
            out.tag(flag ? Wire.TRUE : Wire.FALSE);
        } else if (value instanceof BigInt number) {
            writeBigInt(Wire.BIGINT, number);
        } else if (Js.isAbsent(value)) {
            out.tag(value == Js.NULL ? Wire.NULL : Wire.UNDEFINED);
        } else {
            throw delegate.refuse(CloneWriter.refusal(value));
        }
    }

    private void writeNumber(double number) {
        int whole = (int) number;
        if (Double.compare(whole, number) == 0) {
            out.tag(Wire.INT32).varint(Integer.toUnsignedLong((whole << 1) ^ (whole >> 31)));
        } else {
            out.tag(Wire.DOUBLE).float64(number);
        }
    }

    private void writeBigInt(int tag, BigInt value) {
        BigInteger magnitude = value.bigIntegerValue().abs();
        int length = (magnitude.bitLength() + 63) / 64 * 8;
        out.tag(tag).varint((long) length << 1 | (value.signum() < 0 ? 1 : 0));
        byte[] highFirst = magnitude.toByteArray();
        for (int index = 1; index <= length; index++) {
            out.tag(index <= highFirst.length ? highFirst[highFirst.length - index] : 0);
        }
    }

    private void writeString(String text) {
        int bits = 0;
        for (int index = 0; index < text.length(); index++) {
            bits |= text.charAt(index);
        }
        if (bits <= 0xFF) {
            out.tag(Wire.LATIN1).varint(text.length()).raw(text.getBytes(ISO_8859_1));
            return;
        }
        int length = Math.multiplyExact(text.length(), 2);
        int lengthSize = (Integer.SIZE - Integer.numberOfLeadingZeros(length) + 6) / 7;
        // The code units start at an even offset.
        if ((out.size() + 1 + lengthSize) % 2 != 0) {
            out.tag(Wire.PADDING);
        }
        ByteBuffer target = out.tag(Wire.UTF16).varint(length).room(length);
        target.asCharBuffer().put(text);
        target.position(target.position() + length);
    }

    private void writeObject(JSObject object) {
        Integer earlier = seen.get(object);
        if (earlier != null) {
            out.tag(Wire.EARLIER).varint(earlier);
            return;
        }
        // A view follows its buffer, and is numbered after it.
        if (object instanceof JSArrayBufferViewBase view && !viewsAreHostObjects) {
            writeObject(view.getArrayBuffer());
        }
        seen.put(object, seen.size());
        if (isHostObject(object)) {
            out.tag(Wire.HOST_OBJECT);
            delegate.writeHostObject(object);
        } else if (object instanceof JSErrorObject) {
            writeError(object);
        } else if (CloneWriter.isInstance(object)) {
            out.tag(Wire.OBJECT);
            int count = JSOrdinary.isJSOrdinaryObject(object)
                    ? writeFields(object)
                    : writeProperties(object, JSObject.enumerableOwnNames(object));
            out.tag(Wire.OBJECT_END).varint(count);
        } else if (object instanceof JSArrayObject array) {
            writeArray(array);
        } else if (object instanceof JSArrayBufferObject buffer) {
            writeBuffer(buffer);
        } else if (object instanceof JSArrayBufferViewBase view) {
            writeView(view);
        } else {
            writeBuiltin(object);
        }
    }

    private boolean isHostObject(JSObject object) {
        if (object instanceof JSArrayBufferViewBase) {
            return viewsAreHostObjects;
        }
        return CloneWriter.isInstance(object) && !CloneWriter.isPlain(realm, object) && delegate.isHostObject(object);
    }

    private int writeFields(JSObject object) {
        int count = 0;
        for (PlainData.Field field : PlainData.of(realm).fieldsOf(object)) {
            Object value = field.read(object);
            if (value != null) {
                write(field.indexOrKey);
                write(value);
                count++;
            }
        }
        return count;
    }

    private int writeProperties(JSObject object, List<TruffleString> keys) {
        int count = 0;
        for (TruffleString key : keys) {
            // A getter that ran earlier may have deleted it.
            if (JSObject.hasOwnProperty(object, key)) {
                Object value = JSObject.get(object, key);
                write(PlainData.indexOrKey(key));
                write(value);
                count++;
            }
        }
        return count;
    }

    private void writeArray(JSArrayObject array) {
        long length = JSArray.arrayGetLength(array);
        boolean hasOnlyElements = PlainData.of(realm).lengthIfDense(array) >= 0;
        List<TruffleString> keys = hasOnlyElements ? List.of() : JSObject.enumerableOwnNames(array);
        // Indexes come first and in order, so the last one's place shows whether any is missing.
        boolean isDense = hasOnlyElements
                || length == 0
                || (length <= keys.size()
                        && JSRuntime.propertyKeyToArrayIndex(keys.get((int) length - 1)) == length - 1);
        int elements = isDense ? (int) length : 0;
        out.tag(isDense ? Wire.DENSE_ARRAY : Wire.SPARSE_ARRAY).varint(length);
        for (long index = 0; index < elements; index++) {
            if (JSObject.hasOwnProperty(array, index)) {
                write(JSObject.get(array, index));
            } else {
                out.tag(Wire.HOLE);
            }
        }
        int count = hasOnlyElements ? 0 : writeProperties(array, keys.subList(elements, keys.size()));
        out.tag(isDense ? Wire.DENSE_ARRAY_END : Wire.SPARSE_ARRAY_END)
                .varint(count)
                .varint(length);
    }

    private void writeError(JSObject error) {
        out.tag(Wire.ERROR);
        int type = Wire.ERROR_TYPES.indexOf(Js.string(JSObject.get(error, Strings.NAME)));
        if (type >= 0) {
            out.tag(Wire.ERROR_TAGS.charAt(type));
        }
        PropertyDescriptor message = JSObject.getOwnProperty(error, CloneWriter.MESSAGE);
        if (message != null && message.isDataDescriptor()) {
            out.tag(Wire.ERROR_MESSAGE);
            write(JSRuntime.toString(message.getValue()));
        }
        if (JSObject.get(error, CloneWriter.STACK) instanceof TruffleString stack) {
            out.tag(Wire.ERROR_STACK);
            write(stack);
        }
        PropertyDescriptor cause = JSObject.getOwnProperty(error, CloneWriter.CAUSE);
        if (cause != null && cause.isDataDescriptor()) {
            out.tag(Wire.ERROR_CAUSE);
            write(cause.getValue());
        }
        out.tag(Wire.ERROR_END);
    }

    private void writeBuffer(JSArrayBufferObject buffer) {
        Long id = transferred.get(buffer);
        if (buffer instanceof JSArrayBufferObject.Shared) {
            long shared = delegate.sharedBufferId(buffer);
            out.tag(Wire.SHARED_BUFFER).varint(shared);
        } else if (id != null) {
            out.tag(Wire.TRANSFERRED_BUFFER).varint(id);
        } else if (buffer.isDetached()) {
            throw delegate.refuse(CloneWriter.DETACHED);
        } else if (buffer.isFixedLength()) {
            out.tag(Wire.BUFFER).varint(buffer.getByteLength()).raw(Js.bytes(buffer));
        } else {
            out.tag(Wire.RESIZABLE_BUFFER).varint(buffer.getByteLength());
            out.varint(buffer.getMaxByteLength()).raw(Js.bytes(buffer));
        }
    }

    private void writeView(JSArrayBufferViewBase view) {
        int kind = view instanceof JSTypedArrayObject array
                ? Wire.TYPED_ARRAY_TAGS.charAt(Wire.TYPED_ARRAYS.indexOf(
                        array.getArrayType().getFactory().name()))
                : Wire.DATA_VIEW;
        boolean isResizable =
                !view.getArrayBuffer().isFixedLength() && CloneWriter.isArrayBuffer(view.getArrayBuffer());
        out.tag(Wire.VIEW)
                .tag(kind)
                .varint(view.getByteOffset())
                .varint(Js.bytes(view).remaining())
                .varint((view.hasAutoLength() ? Wire.VIEW_TRACKS_LENGTH : 0)
                        | (isResizable ? Wire.VIEW_OF_RESIZABLE : 0));
    }

    private void writeBuiltin(JSObject object) {
        if (object instanceof JSMapObject map) {
            writeEntries(Wire.MAP, CloneWriter.partsOf(map.getMap(), true), Wire.MAP_END);
        } else if (object instanceof JSSetObject set) {
            writeEntries(Wire.SET, CloneWriter.partsOf(set.getMap(), false), Wire.SET_END);
        } else if (object instanceof JSDateObject date) {
            out.tag(Wire.DATE).float64(date.getTimeMillis());
        } else if (object instanceof JSRegExpObject pattern) {
            writeRegExp(JSRegExp.prototypeToString(pattern).toJavaStringUncached());
        } else if (object instanceof JSNumberObject boxed) {
            out.tag(Wire.BOXED_NUMBER).float64(Js.number(boxed.getNumber()));
        } else if (object instanceof JSStringObject boxed) {
            out.tag(Wire.BOXED_STRING);
            write(boxed.getString());
        } else if (object instanceof JSBooleanObject boxed) {
            out.tag(boxed.getBooleanValue() ? Wire.BOXED_TRUE : Wire.BOXED_FALSE);
        } else if (object instanceof JSBigIntObject boxed) {
            writeBigInt(Wire.BOXED_BIGINT, boxed.getBigIntValue());
        } else {
            throw delegate.refuse(CloneWriter.refusal(object));
        }
    }

    private void writeRegExp(String literal) {
        int end = literal.lastIndexOf('/');
        out.tag(Wire.REGEXP);
        writeString(literal.substring(1, end));
        out.varint(literal.substring(end + 1)
                .chars()
                .map(flag -> 1 << Wire.REGEXP_FLAGS.indexOf(flag))
                .sum());
    }

    private void writeEntries(int start, List<Object> parts, int end) {
        out.tag(start);
        parts.forEach(this::write);
        out.tag(end).varint(parts.size());
    }
}
