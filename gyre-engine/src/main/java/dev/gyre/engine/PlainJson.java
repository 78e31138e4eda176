package dev.gyre.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for {@code JSON.stringify} of plain data, which works out an object's keys once for each shape. It runs no
 * script code, so at anything else (a getter, {@code toJSON}, a cycle) it can give up and let the engine start again.
 */
final class PlainJson implements HostFunction {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_LENGTH = 1 << 26;

    private final Realm realm;
    private final Object engines;

    PlainJson(Realm realm, Object engines) {
        this.realm = realm;
        this.engines = engines;
    }

    @Override
    public Object call(Args args) {
        if (args.get(0) instanceof JSObject value && args.isAbsent(1) && args.isAbsent(2)) {
            Writer writer = new Writer();
            if (writer.write(value, 0)) {
                return writer.text.toString();
            }
        }
        return realm.call(engines, args.rest(0));
    }

    private String labelOf(PlainData.Field field) {
        if (field.jsonLabel == null) {
            field.jsonLabel = quote(new StringBuilder(), field.key) + ":";
        }
        return field.jsonLabel;
    }

    private StringBuilder quote(StringBuilder text, TruffleString value) {
        String string = value.toJavaStringUncached();
        for (int index = 0; index < string.length(); index++) {
            char unit = string.charAt(index);
            if (unit < ' ' || unit == '"' || unit == '\\' || Character.isSurrogate(unit)) {
                return text.append(Js.string(realm.call(engines, value)));
            }
        }
        return text.append('"').append(string).append('"');
    }

    /** Each method returns false to give up. */
    private final class Writer {
        final StringBuilder text = new StringBuilder(256);
        private final PlainData data = PlainData.of(realm);
        private @Nullable Object lastObjectPrototype;
        private @Nullable Object lastArrayPrototype;

        boolean write(Object value, int depth) {
            if (value instanceof TruffleString string) {
                quote(text, string);
            } else if (value instanceof Integer number) {
                text.append(number.intValue());
            } else if (value instanceof Boolean flag) {
                text.append(flag.booleanValue());
            } else if (value == Null.instance || value == Undefined.instance) {
                text.append("null");
            } else if (JSRuntime.isNumber(value)) {
                text.append(Double.isFinite(Js.number(value)) ? Js.string(value) : "null");
            } else if (depth == MAX_DEPTH) {
                return false;
            } else if (value instanceof JSArrayObject array) {
                return JSArray.isJSFastArray(array) && writeArray(array, depth + 1);
            } else {
                return value instanceof JSObject object
                        && JSOrdinary.isJSOrdinaryObject(object)
                        && writeObject(object, depth + 1);
            }
            return text.length() < MAX_LENGTH;
        }

        private boolean writeArray(JSArrayObject array, int depth) {
            JSDynamicObject prototype = array.getPrototypeOf();
            if (data.layoutOf(array.getShape()).hasToJson()
                    || (prototype != lastArrayPrototype && !isPlain(prototype))) {
                return false;
            }
            lastArrayPrototype = prototype;
            ScriptArray elements = array.getArrayType();
            text.append('[');
            for (long index = 0, length = elements.length(array); index < length; index++) {
                if (index > 0) {
                    text.append(',');
                }
                if (!elements.hasElement(array, index) || !write(elements.getElement(array, index), depth)) {
                    return false;
                }
            }
            text.append(']');
            return text.length() < MAX_LENGTH;
        }

        private boolean writeObject(JSObject object, int depth) {
            PlainData.Layout layout = data.layoutOf(object.getShape());
            JSDynamicObject prototype = object.getPrototypeOf();
            if (layout.hasToJson() || (prototype != lastObjectPrototype && !isPlain(prototype))) {
                return false;
            }
            lastObjectPrototype = prototype;
            int start = text.append('{').length();
            for (PlainData.Field field : layout.fields()) {
                // A getter is stored as a value of a kind that write() does not know.
                Object value = field.getter.get(object);
                if (value != Undefined.instance) {
                    if (text.length() > start) {
                        text.append(',');
                    }
                    text.append(labelOf(field));
                    if (!write(value, depth)) {
                        return false;
                    }
                }
            }
            text.append('}');
            return text.length() < MAX_LENGTH;
        }

        private boolean isPlain(JSDynamicObject prototype) {
            for (JSDynamicObject link = prototype; link != Null.instance; link = link.getPrototypeOf()) {
                boolean isOrdinary = link == realm.js.getObjectPrototype()
                        || link == realm.js.getArrayPrototype()
                        || JSOrdinary.isJSOrdinaryObject(link);
                if (!isOrdinary || link.getShape().hasProperty(Strings.TO_JSON)) {
                    return false;
                }
            }
            return true;
        }
    }
}
