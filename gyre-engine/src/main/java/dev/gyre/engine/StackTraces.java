package dev.gyre.engine;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.PrepareStackTraceCallback;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An error's {@code stack}, {@code Error.prepareStackTrace} and its call sites. The work is done on the first read. */
final class StackTraces implements HostFunction {
    private static final HiddenKey FRAME = new HiddenKey("Frame");

    /** The engine has one for all its realms. */
    static final class EngineHook implements PrepareStackTraceCallback {
        @Override
        public Object prepareStackTrace(JSRealm js, JSDynamicObject error, JSDynamicObject enginesSites) {
            try {
                return Objects.requireNonNull(((LoopAgent) js.getAgent()).stackTraces)
                        .prepare(js, (JSObject) error);
            } catch (AbstractTruffleException thrown) {
                throw new Faults.Carried(thrown);
            }
        }
    }

    final SourceMaps maps;

    private final Realm realm;
    private final Object usualFormatter;
    private @Nullable JSDynamicObject sitePrototype;
    private @Nullable StackCapture capture;

    StackTraces(Realm realm) {
        this.realm = realm;
        maps = new SourceMaps(realm);
        usualFormatter = realm.function(realm.code.formatStack, this);
        JSObjectUtil.putDataProperty(
                realm.js.getErrorConstructor(JSErrorType.Error),
                JSError.PREPARE_STACK_TRACE_NAME,
                usualFormatter,
                JSAttributes.getDefaultNotEnumerable());
    }

    StackCapture capture() {
        if (capture == null) {
            capture = new StackCapture();
        }
        return capture;
    }

    /** The usual {@code Error.prepareStackTrace}. */
    @Override
    public Object call(Args args) {
        return format(
                JSRuntime.toObject(args.get(0)),
                args.list(1).stream().map(StackTraces::textOf).toList());
    }

    private static String textOf(Object site) {
        return site instanceof JSObject object
                        && JSObjectUtil.getHiddenProperty(object, FRAME) instanceof StackFrame frame
                ? frame.inStack()
                : Js.string(site);
    }

    private Object prepare(JSRealm js, JSObject error) {
        List<StackFrame> frames = StackFrame.of(JSError.getException(error));
        Object owner = js.getErrorConstructor(JSErrorType.Error);
        Object formatter = Js.get(owner, "prepareStackTrace");
        if (!Js.isFunction(formatter)) {
            // As in Node, the main program's formatter serves a vm context that has none.
            owner = realm.js.getErrorConstructor(JSErrorType.Error);
            formatter = Js.get(owner, "prepareStackTrace");
        }
        if (formatter == usualFormatter || !Js.isFunction(formatter)) {
            List<StackFrame> shown = realm.isPage() ? shownInBrowsers(frames) : frames;
            return Strings.fromJavaString(
                    format(error, shown.stream().map(StackFrame::inStack).toList()));
        }
        Object sites = realm.toJs(frames.stream().map(this::siteOf).toList());
        return JSRuntime.call(formatter, owner, new Object[] {error, sites});
    }

    static boolean isNativeInBrowsers(String file) {
        return file.startsWith("node:internal/browser/") || file.startsWith("node:internal/web/");
    }

    /** Leaves out the web platform's scripts, and the built-in functions that they call. */
    private static List<StackFrame> shownInBrowsers(List<StackFrame> frames) {
        Deque<StackFrame> shown = new ArrayDeque<>();
        // The limit on a stack's length may have cut off the last frame's caller.
        boolean isHidden = true;
        for (int index = frames.size() - 1; index >= 0; index--) {
            StackFrame frame = frames.get(index);
            if (frame.code != null) {
                isHidden = isNativeInBrowsers(Objects.requireNonNullElse(frame.file(), ""));
            }
            if (!isHidden) {
                shown.addFirst(frame);
            }
        }
        return List.copyOf(shown);
    }

    private static String format(Object error, List<String> frames) {
        Object givenName = Js.get(error, "name");
        Object givenMessage = Js.get(error, "message");
        String name = givenName == Js.UNDEFINED ? "Error" : Js.string(givenName);
        String message = givenMessage == Js.UNDEFINED ? "" : Js.string(givenMessage);
        StringBuilder text = new StringBuilder(name);
        text.append(name.isEmpty() || message.isEmpty() ? "" : ": ").append(message);
        for (String frame : frames) {
            text.append("\n    at ").append(frame);
        }
        return text.toString();
    }

    private Object siteOf(StackFrame frame) {
        if (sitePrototype == null) {
            sitePrototype = sitePrototype();
        }
        JSObject site = JSOrdinary.create(realm.context, realm.js);
        JSObject.setPrototype(site, sitePrototype);
        JSObjectUtil.putHiddenProperty(site, JSError.STACK_TRACE_ELEMENT_PROPERTY_NAME, frame.element);
        JSObjectUtil.putHiddenProperty(site, FRAME, frame);
        return site;
    }

    /** The engine's, with the methods that it lacks or answers otherwise. */
    private JSDynamicObject sitePrototype() {
        define("toString", StackFrame::toString);
        define("getTypeName", StackFrame::typeName);
        define("getFunctionName", StackFrame::functionName);
        define("getMethodName", StackFrame::methodName);
        define("getFileName", StackTraces::fileOf);
        define("getScriptNameOrSourceURL", StackTraces::fileOf);
        define("getLineNumber", frame -> frame.code == null ? null : frame.line());
        define("getColumnNumber", frame -> frame.code == null ? null : frame.column());
        define("getPosition", StackFrame::position);
        define("getEnclosingLineNumber", frame -> frame.code == null ? null : frame.code.getStartLine());
        define("getEnclosingColumnNumber", frame -> frame.code == null ? null : frame.code.getStartColumn());
        define("getScriptHash", frame -> frame.code == null ? "" : hashOf(frame.code));
        define("isToplevel", frame -> frame.isTopLevel() && !frame.isConstructor());
        define("isConstructor", StackFrame::isConstructor);
        define("isNative", frame -> false);
        return realm.js.getCallSitePrototype();
    }

    private interface Answer {
        @Nullable
        Object of(StackFrame frame) throws NoSuchAlgorithmException;
    }

    private void define(String name, Answer answer) {
        JSFunctionData named = JSFunctionData.createCallOnly(
                realm.context, realm.code.hostFunction.getCallTarget(), 0, Strings.fromJavaString(name));
        Object method = realm.function(named, args -> {
            if (args.receiver() instanceof JSObject site
                    && JSObjectUtil.getHiddenProperty(site, FRAME) instanceof StackFrame frame) {
                return Objects.requireNonNullElse(answer.of(frame), Js.NULL);
            }
            throw ScriptError.type(null, "CallSite method " + name + " expects CallSite as receiver");
        });
        JSObjectUtil.defineDataProperty(
                realm.context,
                realm.js.getCallSitePrototype(),
                named.getName(),
                method,
                JSAttributes.getDefaultNotEnumerable());
    }

    private static @Nullable Object fileOf(StackFrame frame) {
        return frame.element.isEval() ? Js.UNDEFINED : frame.file();
    }

    private static String hashOf(SourceSection code) throws NoSuchAlgorithmException {
        byte[] text = code.getSource().getCharacters().toString().getBytes(StandardCharsets.UTF_8);
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text));
    }
}
