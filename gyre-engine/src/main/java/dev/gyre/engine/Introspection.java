package dev.gyre.engine;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what the language hides from scripts, without running any of their code. */
public final class Introspection {
    private static final Map<Class<?>, String> KINDS = Map.ofEntries(
            Map.entry(JSArrayObject.class, "Array"),
            Map.entry(JSTypedArrayObject.class, "TypedArray"),
            Map.entry(JSArrayBufferObject.class, "ArrayBuffer"),
            Map.entry(JSDataViewObject.class, "DataView"),
            Map.entry(JSArgumentsObject.class, "Arguments"),
            Map.entry(JSFunctionObject.class, "Function"),
            Map.entry(JSErrorObject.class, "Error"),
            Map.entry(JSDateObject.class, "Date"),
            Map.entry(JSRegExpObject.class, "RegExp"),
            Map.entry(JSMapObject.class, "Map"),
            Map.entry(JSSetObject.class, "Set"),
            Map.entry(JSWeakMapObject.class, "WeakMap"),
            Map.entry(JSWeakSetObject.class, "WeakSet"),
            Map.entry(JSMapIteratorObject.class, "MapIterator"),
            Map.entry(JSSetIteratorObject.class, "SetIterator"),
            Map.entry(JSGeneratorObject.class, "Generator"),
            Map.entry(JSAsyncGeneratorObject.class, "Generator"),
            Map.entry(JSPromiseObject.class, "Promise"),
            Map.entry(JSProxyObject.class, "Proxy"),
            Map.entry(JSModuleNamespaceObject.class, "Module"),
            Map.entry(JSNumberObject.class, "Number"),
            Map.entry(JSStringObject.class, "String"),
            Map.entry(JSBooleanObject.class, "Boolean"),
            Map.entry(JSBigIntObject.class, "BigInt"),
            Map.entry(JSSymbolObject.class, "Symbol"),
            Map.entry(Handle.class, "External"));

    private static final ClassValue<Object> KIND_BY_CLASS = new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> type) {
            return Js.constant(KINDS.entrySet().stream()
                    .filter(kind -> kind.getKey().isAssignableFrom(type))
                    .map(Map.Entry::getValue)
                    .findAny()
                    .orElse("Object"));
        }
    };

    private Introspection() {}

    /** The name of the built-in kind that a value was made as, whatever its prototype; {@code Object} if none. */
    public static Object kind(Object value) {
        return JSSharedArrayBuffer.isJSSharedArrayBuffer(value)
                ? "SharedArrayBuffer"
                : KIND_BY_CLASS.get(value.getClass());
    }

    /** How a function was declared: {@code class}, or the name of its kind's constructor. */
    public static String functionKind(Object value) {
        if (!(value instanceof JSFunctionObject function) || value instanceof JSFunctionObject.Bound) {
            return "Function";
        }
        JSFunctionData data = function.getFunctionData();
        return data.isClassConstructor()
                ? "class"
                : (data.isAsync() ? "Async" : "") + (data.isGenerator() ? "Generator" : "") + "Function";
    }

    /** Whether the promise was rejected, and its result; null while it is pending. */
    public static @Nullable List<Object> outcome(Object value) {
        JSPromiseObject promise = (JSPromiseObject) value;
        return JSPromise.isPending(promise) ? null : List.of(JSPromise.isRejected(promise), promise.getPromiseResult());
    }

    /** A proxy's target and handler. Both are {@code null} once it is revoked. */
    public static List<Object> proxyParts(Object value) {
        JSProxyObject proxy = (JSProxyObject) value;
        Object handler = proxy.getProxyHandler();
        return List.of(Js.isAbsent(handler) ? Js.NULL : proxy.getProxyTarget(), handler);
    }

    /** Whether a map's or set's iterator gives pairs, and what it has yet to give. It does not advance. */
    public static List<Object> preview(Object value) {
        JSCollectionIteratorObject iterator = (JSCollectionIteratorObject) value;
        int gives = iterator.getIterationKind();
        boolean givesPairs = gives == JSRuntime.ITERATION_KIND_KEY_PLUS_VALUE;
        List<Object> items = new ArrayList<>();
        JSHashMap.Cursor cursor = iterator.getNextIndex().copy();
        while (!Js.isAbsent(iterator.getIteratedObject()) && cursor.advance()) {
            Object key = cursor.getKey();
            Object item = iterator instanceof JSMapIteratorObject ? cursor.getValue() : key;
            items.add(givesPairs ? List.of(key, item) : gives == JSRuntime.ITERATION_KIND_KEY ? key : item);
        }
        return List.of(givesPairs, items);
    }

    /** The own keys of an array or typed array that are not indexes, found without listing the indexes. */
    public static List<Object> namedKeys(Object array) {
        if (array instanceof JSArrayObject plain && JSArray.isJSFastArray(plain)) {
            return JSShape.getPropertyKeyList(plain.getShape(), true, true);
        }
        List<Object> keys = JSObject.ownPropertyKeys((JSDynamicObject) array);
        int first = keys.size();
        while (first > 0 && !JSRuntime.isArrayIndex(keys.get(first - 1))) {
            first--;
        }
        return keys.subList(first, keys.size());
    }
}
