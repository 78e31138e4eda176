package dev.gyre.engine.cloning;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import dev.gyre.engine.Js;
import dev.gyre.engine.PlainData;
import dev.gyre.engine.Realm;
import dev.gyre.engine.ScriptError;
import dev.gyre.engine.shapes.Parts;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads what a {@link WireWriter} or V8 wrote. */
public final class WireReader {
    private static final int FIRST_VERSION_WITH_VIEW_FLAGS = 14;

    private final Realm realm;
    private final JSRealm js;
    private final WireInput in;
    private final Supplier<Object> readHostObject;
    private final List<Object> objects = new ArrayList<>();
    private final Map<Long, Object> transferred = new HashMap<>();
    private final PlainData data;
    private final Parts parts;
    private int version;

    public WireReader(Realm realm, ByteBuffer bytes, Supplier<Object> readHostObject) {
        this.realm = realm;
        this.js = realm.js();
        this.in = new WireInput(bytes);
        this.readHostObject = readHostObject;
        data = PlainData.of(realm);
        parts = data.newParts();
    }

    public WireInput input() {
        return in;
    }

    /** Zero until the header has been read. */
    public int version() {
        return version;
    }

    public void transfer(long id, Object buffer) {
        transferred.put(id, buffer);
    }

    public void readHeader() {
        long found = in.skips(Wire.HEADER) ? in.uint32() : 0;
        if (found < Wire.OLDEST_VERSION || found > Wire.VERSION) {
            throw ScriptError.of(null, "Unable to deserialize cloned data due to invalid or unsupported version.");
        }
        version = (int) found;
    }

    public Object read() {
        Object value = readTagged(in.tag());
        return value instanceof JSArrayBufferObject buffer && in.skips(Wire.VIEW) ? readView(buffer) : value;
    }

    private Object readTagged(int tag) {
        return switch (tag) {
            case Wire.UNDEFINED -> Js.UNDEFINED;
            case Wire.NULL -> Js.NULL;
            case Wire.TRUE, Wire.FALSE -> tag == Wire.TRUE;
            case Wire.INT32 -> {
                int zigzag = (int) in.varint();
                yield (zigzag >>> 1) ^ -(zigzag & 1);
            }
            case Wire.UINT32 -> realm.toJs(in.uint32());
            case Wire.DOUBLE -> in.float64();
            case Wire.BIGINT -> readBigInt();
            case Wire.UTF8, Wire.LATIN1, Wire.UTF16 -> readString(tag);
            case Wire.EARLIER -> earlier(in.uint32());
            case Wire.OBJECT -> readFields(number((JSObject) realm.newObject()));
            case Wire.DENSE_ARRAY, Wire.SPARSE_ARRAY -> readArray(tag == Wire.DENSE_ARRAY);
            case Wire.MAP -> readMap();
            case Wire.SET -> readSet();
            case Wire.DATE -> number(JSDate.create(js.getContext(), js, JSDate.timeClip(in.float64())));
            case Wire.REGEXP -> number(readRegExp());
            case Wire.BOXED_TRUE, Wire.BOXED_FALSE -> number(JSRuntime.toObject(tag == Wire.BOXED_TRUE));
            case Wire.BOXED_NUMBER -> number(JSRuntime.toObject(in.float64()));
            case Wire.BOXED_BIGINT -> number(JSRuntime.toObject(readBigInt()));
            case Wire.BOXED_STRING -> number(JSRuntime.toObject(readString(in.tag())));
            case Wire.BUFFER, Wire.RESIZABLE_BUFFER -> number(readBuffer(tag == Wire.RESIZABLE_BUFFER));
            case Wire.TRANSFERRED_BUFFER, Wire.SHARED_BUFFER -> {
                Object buffer = transferred.getOrDefault(in.uint32(), Js.UNDEFINED);
                check(buffer instanceof JSArrayBufferObject);
                yield number(buffer);
            }
            case Wire.ERROR -> readError();
            case Wire.HOST_OBJECT -> {
                int number = objects.size();
                objects.add(Js.UNDEFINED);
                int mark = parts.mark();
                Object object = readHostObject.get();
                // The script may have caught a failure half-way through an object.
                parts.dropFrom(mark);
                objects.set(number, object);
                yield object;
            }
            default -> throw WireInput.damaged();
        };
    }

    private static void check(boolean isSound) {
        if (!isSound) {
            throw WireInput.damaged();
        }
    }

    private <T> T number(T object) {
        objects.add(object);
        return object;
    }

    private Object earlier(long number) {
        check(number < objects.size() && objects.get((int) number) != Js.UNDEFINED);
        return objects.get((int) number);
    }

    private Object readBigInt() {
        long lengthAndSign = in.uint32();
        byte[] lowFirst = in.raw(lengthAndSign >> 1);
        byte[] highFirst = new byte[lowFirst.length];
        for (int index = 0; index < lowFirst.length; index++) {
            highFirst[index] = lowFirst[lowFirst.length - 1 - index];
        }
        return realm.toJs(new BigInteger((lengthAndSign & 1) == 0 ? 1 : -1, highFirst));
    }

    private Object readString(int tag) {
        return realm.toJs(readText(tag));
    }

    private String readText(int tag) {
        if (tag == Wire.LATIN1) {
            return in.latin1(in.uint32());
        }
        byte[] content = in.raw(in.uint32());
        if (tag == Wire.UTF8) {
            return new String(content, UTF_8);
        }
        check(tag == Wire.UTF16 && content.length % 2 == 0);
        // A charset would replace a lone surrogate.
        return ByteBuffer.wrap(content)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer()
                .toString();
    }

    private TruffleString readKey() {
        if (in.skips(Wire.LATIN1)) {
            return data.key(readText(Wire.LATIN1));
        }
        Object key = read();
        check(key instanceof TruffleString || Js.isNumber(key));
        return JSRuntime.toString(key);
    }

    private Object readFields(JSObject object) {
        int mark = parts.mark();
        long count = 0;
        for (; !in.skips(Wire.OBJECT_END); count++) {
            parts.add(readKey());
            parts.add(read());
        }
        check(in.uint32() == count);
        return parts.closeObject(object, mark);
    }

    private void readProperties(JSDynamicObject object, int end) {
        long count = 0;
        for (; !in.skips(end); count++) {
            check(JSRuntime.createDataProperty(object, readKey(), read()));
        }
        check(in.uint32() == count);
    }

    private Object readArray(boolean isDense) {
        long length = in.uint32();
        // It grows as it is filled, so a false length takes no memory.
        JSArrayObject array = number(JSArray.createEmptyZeroLength(js.getContext(), js));
        for (long index = 0; isDense && index < length; index++) {
            if (!in.skips(Wire.HOLE)) {
                PlainData.setElement(array, index, read());
            }
        }
        readProperties(array, isDense ? Wire.DENSE_ARRAY_END : Wire.SPARSE_ARRAY_END);
        check(in.uint32() == length);
        if (JSArray.arrayGetLength(array) != length) {
            JSObject.set(array, Strings.LENGTH, realm.toJs(length));
        }
        return array;
    }

    private Object readMap() {
        var map = number(JSMap.create(js.getContext(), js));
        long count = 0;
        for (; !in.skips(Wire.MAP_END); count += 2) {
            map.getMap().put(JSSet.normalize(read()), read());
        }
        check(in.uint32() == count);
        return map;
    }

    private Object readSet() {
        var set = number(JSSet.create(js.getContext(), js));
        long count = 0;
        for (; !in.skips(Wire.SET_END); count++) {
            set.getMap().put(JSSet.normalize(read()), true);
        }
        check(in.uint32() == count);
        return set;
    }

    private Object readRegExp() {
        Object source = readString(in.tag());
        long bits = in.uint32();
        check(bits >> Wire.REGEXP_FLAGS.length() == 0);
        StringBuilder flags = new StringBuilder();
        for (int bit = 0; bit < Wire.REGEXP_FLAGS.length(); bit++) {
            if ((bits >> bit & 1) != 0) {
                flags.append(Wire.REGEXP_FLAGS.charAt(bit));
            }
        }
        return construct(js.getRegExpConstructor(), source, realm.toJs(flags.toString()));
    }

    private Object readBuffer(boolean isResizable) {
        long length = in.uint32();
        Object options = isResizable ? realm.toJs(Map.of("maxByteLength", in.uint32())) : Js.UNDEFINED;
        byte[] content = in.raw(length);
        Object buffer = construct(js.getArrayBufferConstructor(), content.length, options);
        Js.bytes(buffer).put(content);
        return buffer;
    }

    private Object readView(JSArrayBufferObject buffer) {
        int kind = in.tag();
        long offset = in.uint32();
        long size = in.uint32();
        boolean tracksLength = version >= FIRST_VERSION_WITH_VIEW_FLAGS && (in.uint32() & Wire.VIEW_TRACKS_LENGTH) != 0;
        Object constructor = js.getDataViewConstructor();
        int unit = 1;
        if (kind != Wire.DATA_VIEW) {
            int index = Wire.TYPED_ARRAY_TAGS.indexOf(kind);
            check(index >= 0);
            TypedArrayFactory factory = TypedArrayFactory.valueOf(Wire.TYPED_ARRAYS.get(index));
            constructor = js.getArrayBufferViewConstructor(factory);
            unit = factory.getBytesPerElement();
        }
        check(size % unit == 0);
        Object length = tracksLength ? Js.UNDEFINED : realm.toJs(size / unit);
        return number(construct(constructor, buffer, realm.toJs(offset), length));
    }

    private Object readError() {
        int type = Wire.ERROR_TAGS.indexOf(in.peek());
        if (type >= 0) {
            in.tag();
        }
        JSErrorType kind = type < 0 ? JSErrorType.Error : JSErrorType.valueOf(Wire.ERROR_TYPES.get(type));
        JSDynamicObject error = number((JSDynamicObject) construct(js.getErrorConstructor(kind)));
        defineHidden(error, CloneWriter.STACK, Js.UNDEFINED);
        for (int part = in.tag(); part != Wire.ERROR_END; part = in.tag()) {
            switch (part) {
                case Wire.ERROR_MESSAGE -> defineHidden(error, CloneWriter.MESSAGE, readString(in.tag()));
                case Wire.ERROR_STACK -> defineHidden(error, CloneWriter.STACK, readString(in.tag()));
                case Wire.ERROR_CAUSE -> defineHidden(error, CloneWriter.CAUSE, read());
                default -> throw WireInput.damaged();
            }
        }
        return error;
    }

    private static void defineHidden(JSDynamicObject object, Object key, Object value) {
        JSObject.defineOwnProperty(object, key, PropertyDescriptor.createData(value, false, true, true));
    }

    private static Object construct(Object constructor, Object... arguments) {
        try {
            return JSRuntime.construct(constructor, arguments);
        } catch (JSException refused) {
            throw WireInput.damaged();
        }
    }
}
