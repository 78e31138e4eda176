package dev.gyre.engine.cloning;

import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.engine.Js;
import dev.gyre.engine.PlainData;
import dev.gyre.engine.Realm;
import dev.gyre.engine.cloning.Cloned.Tag;
import dev.gyre.engine.shapes.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The second half of a structured clone. */
public final class CloneReader {
    private final Realm realm;
    private final Object[] tokens;
    private final boolean isOnlyReader;
    private final UnaryOperator<Object> revive;
    private final List<Object> objects = new ArrayList<>();
    private final Parts parts;
    private int position;

    private CloneReader(Realm realm, Cloned value, boolean isOnlyReader, UnaryOperator<Object> revive) {
        this.realm = realm;
        this.tokens = value.tokens;
        this.isOnlyReader = isOnlyReader;
        this.revive = revive;
        parts = PlainData.of(realm).newParts();
    }

    /**
     * Rebuilds a value in a realm.
     *
     * @param isOnlyReader whether the result may take over the value's memory, since nobody else will read it
     * @param revive undoes {@link CloneWriter.Platform#describe}
     */
    public static Object read(Realm realm, Cloned value, boolean isOnlyReader, UnaryOperator<Object> revive) {
        return new CloneReader(realm, value, isOnlyReader, revive).read();
    }

    private Object next() {
        return tokens[position++];
    }

    private Object read() {
        Object token = next();
        if (token instanceof Tag tag) {
            return readObject(tag);
        }
        if (token instanceof Cloned.Earlier earlier) {
            return objects.get(earlier.number());
        }
        if (token instanceof Cloned.Bytes bytes) {
            byte[] content = isOnlyReader ? bytes.content : bytes.content.clone();
            return number(JSArrayBuffer.createArrayBuffer(
                    realm.js().getContext(), realm.js(), content, bytes.length, bytes.maxLength));
        }
        if (token instanceof Cloned.SharedBytes shared) {
            JSArrayBufferObject buffer = JSSharedArrayBuffer.createSharedArrayBuffer(
                    realm.js().getContext(), realm.js(), shared.memory(), shared.length(), shared.maxLength());
            JSSharedArrayBuffer.setWaiterList(buffer, shared.waiters());
            return number(buffer);
        }
        return token;
    }

    private Object readObject(Tag tag) {
        return switch (tag) {
            case OBJECT -> readFields(number((JSObject) realm.newObject()));
            case TABLE -> readProperties(JSDictionary.create(realm.js().getContext(), realm.js()));
            case ARRAY -> readProperties(emptyArray((long) Js.number(next())));
            case MAP -> {
                var map = number(JSMap.create(realm.js().getContext(), realm.js()));
                readEntries(map.getMap(), this::read);
                yield map;
            }
            case SET -> {
                var set = number(JSSet.create(realm.js().getContext(), realm.js()));
                readEntries(set.getMap(), () -> true);
                yield set;
            }
            case DATE -> number(JSDate.create(realm.js().getContext(), realm.js(), (Double) next()));
            case REGEXP -> number(construct(realm.js().getRegExpConstructor(), realm.toJs(next()), realm.toJs(next())));
            case BOXED -> number(JSRuntime.toObject(next()));
            case ERROR -> readError();
            case VIEW -> numberBeforeParts(this::readView);
            case PLATFORM -> numberBeforeParts(() -> revive.apply(read()));
            case END -> throw new IllegalStateException("A cloned value ends early.");
        };
    }

    private JSDynamicObject emptyArray(long length) {
        return length > Integer.MAX_VALUE
                ? JSArray.createSparseArray(realm.js().getContext(), realm.js(), length)
                : JSArray.createEmptyChecked(realm.js().getContext(), realm.js(), length);
    }

    private Object readFields(JSObject object) {
        int mark = parts.mark();
        while (hasMore()) {
            parts.add(next());
            parts.add(read());
        }
        return parts.closeObject(object, mark);
    }

    private Object readProperties(JSDynamicObject object) {
        number(object);
        while (hasMore()) {
            Object key = next();
            if (key instanceof Integer index && object instanceof JSArrayObject array) {
                PlainData.setElement(array, index, read());
            } else if (key instanceof Integer index) {
                JSObject.set(object, index.longValue(), read());
            } else {
                JSRuntime.createDataProperty(object, key, read());
            }
        }
        return object;
    }

    private void readEntries(JSHashMap entries, Supplier<Object> value) {
        while (hasMore()) {
            entries.put(read(), value.get());
        }
    }

    private Object readError() {
        JSDynamicObject error = number(
                (JSDynamicObject) construct(realm.js().getErrorConstructor(JSErrorType.valueOf((String) next()))));
        while (hasMore()) {
            JSObject.defineOwnProperty(error, next(), PropertyDescriptor.createData(read(), false, true, true));
        }
        return error;
    }

    private Object readView() {
        Object constructor = next() instanceof TypedArrayFactory factory
                ? realm.js().getArrayBufferViewConstructor(factory)
                : realm.js().getDataViewConstructor();
        return construct(constructor, read(), next(), next());
    }

    private boolean hasMore() {
        boolean hasMore = tokens[position] != Tag.END;
        position += hasMore ? 0 : 1;
        return hasMore;
    }

    private static Object construct(Object constructor, Object... arguments) {
        return JSRuntime.construct(constructor, arguments);
    }

    private <T> T number(T object) {
        objects.add(object);
        return object;
    }

    private Object numberBeforeParts(Supplier<Object> build) {
        int number = objects.size();
        objects.add(Undefined.instance);
        Object object = build.get();
        objects.set(number, object);
        return object;
    }
}
