package dev.gyre.engine;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import dev.gyre.io.SystemException;
import dev.gyre.observe.CallSite;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Errors as they cross between Java and scripts, and the lines that they point to. */
public final class ErrorValues {
    private static final HiddenKey JAVA_CAUSE = new HiddenKey("JavaCause");
    private static final HiddenKey PLACE = new HiddenKey("Place");
    /** Gyre's own frames are skipped, so look further than the caller asks. */
    private static final int BUILTIN_FRAMES = 24;

    private ErrorValues() {}

    /** Whether a script threw this. */
    public static boolean isFromScript(Throwable error) {
        return error instanceof AbstractTruffleException;
    }

    /** The Java exception that an error value was made from, if any. */
    public static @Nullable Throwable javaCause(Object value) {
        return value instanceof JSErrorObject error
                ? (Throwable) JSObjectUtil.getHiddenProperty(error, JAVA_CAUSE)
                : null;
    }

    static Object toValue(Realm realm, Throwable error) {
        if (error instanceof GraalJSException thrown) {
            return thrown.getErrorObject();
        }
        if (error instanceof UncheckedIOException && error.getCause() instanceof SystemException failure) {
            return toValue(realm, failure);
        }
        if (error instanceof StackOverflowError) {
            return create(realm, JSErrorType.RangeError, "Maximum call stack size exceeded", Map.of());
        }
        Object value;
        if (error instanceof ScriptError wanted) {
            value = create(realm, JSErrorType.valueOf(wanted.constructorName), messageOf(error), wanted.properties);
        } else if (error instanceof SystemException failure) {
            value = create(
                    realm,
                    JSErrorType.Error,
                    messageOf(error),
                    Map.of("errno", failure.errno().number()));
            realm.set(value, "code", failure.errno().name());
            realm.set(value, "syscall", failure.syscall());
            for (Map.Entry<String, Object> detail : failure.details().entrySet()) {
                realm.set(value, detail.getKey(), detail.getValue());
            }
        } else {
            value = create(realm, JSErrorType.Error, messageOf(error), Map.of());
        }
        JSObjectUtil.putHiddenProperty((JSDynamicObject) value, JAVA_CAUSE, error);
        return value;
    }

    static String messageOf(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            return messageOf(error.getCause());
        }
        return Objects.requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
    }

    private static Object create(Realm realm, JSErrorType type, String message, Map<String, Object> properties) {
        Object error =
                JSRuntime.construct(realm.js.getErrorConstructor(type), new Object[] {Strings.fromJavaString(message)});
        properties.forEach((name, value) -> realm.set(error, name, value));
        return error;
    }

    /** The file, line, column and text of the place in the user's code where a thrown value arose, if known. */
    public static @Nullable Map<String, Object> describePlace(Object thrown) {
        SourceSection section = locate(thrown);
        if (section == null) {
            return null;
        }
        Place place = SourceMaps.current().place(section.getSource(), section.getCharIndex(), SourceMaps.Reader.STACK);
        return Map.of("file", place.file(), "line", place.line(), "column", place.column(), "text", place.lineText());
    }

    /** As {@link #framesOf}, but a syntax error starts with its own line, which is on no stack. */
    public static List<CallSite> linesOf(Object thrown) {
        List<CallSite> lines = new ArrayList<>(framesOf(thrown));
        SourceSection section = locate(thrown);
        if (section != null) {
            CallSite own = ScriptLines.siteIn(section, ScriptLines.TOP, section.getCharIndex());
            if (lines.stream()
                    .noneMatch(
                            frame -> frame.line() == own.line() && frame.file().equals(own.file()))) {
                lines.add(0, own);
            }
        }
        return lines;
    }

    private static @Nullable SourceSection locate(Object thrown) {
        GraalJSException exception = thrown instanceof JSErrorObject error
                ? JSError.getException(error)
                : thrown instanceof GraalJSException direct ? direct : null;
        if (exception == null) {
            return null;
        }
        // The engine completes a trace with whatever is on the stack when it is first read, so read it now.
        List<StackFrame> frames = StackFrame.of(exception);
        if (exception.getErrorObject() instanceof JSErrorObject error
                && JSObjectUtil.getHiddenProperty(error, PLACE) instanceof SourceSection given) {
            return given;
        }
        SourceSection parsed = syntaxErrorLocation(exception);
        if (parsed != null) {
            return parsed;
        }
        for (StackFrame frame : frames) {
            if (frame.code != null && isUsers(frame.element)) {
                return frame.code.getSource().createSection(frame.position(), 0);
            }
        }
        return null;
    }

    static @Nullable SourceSection syntaxErrorLocation(GraalJSException exception) {
        if (exception.getLocation() != null) {
            return null;
        }
        try {
            return exception.getSourceLocationInterop();
        } catch (UnsupportedMessageException hasNone) {
            return null;
        }
    }

    /** Gives a place to an error that arose while none of the user's code was running. */
    static void pointAt(Object error, SourceSection place) {
        JSObjectUtil.putHiddenProperty((JSDynamicObject) error, PLACE, place);
    }

    static List<CallSite> userFrames(int limit) {
        return userFrames(GraalJSException.getJSStackTrace(null, limit + BUILTIN_FRAMES), limit);
    }

    /** A thrown value in a few words. No script code runs. */
    public static String describe(Object thrown) {
        return thrown instanceof JSErrorObject error && JSError.getException(error) != null
                ? messageOf(JSError.getException(error))
                : JSRuntime.safeToString(thrown).toString();
    }

    /** The user's lines in an error value's stack. */
    public static List<CallSite> framesOf(Object thrown) {
        return thrown instanceof JSErrorObject error && JSError.getException(error) != null
                ? StackFrame.of(JSError.getException(error)).stream()
                        .filter(frame -> isUsers(frame.element))
                        .map(frame -> siteOf(frame.element, frame.position()))
                        .toList()
                : List.of();
    }

    private static List<CallSite> userFrames(JSStackTraceElement[] frames, int limit) {
        return Arrays.stream(frames)
                .filter(ErrorValues::isUsers)
                .limit(limit)
                .map(frame -> siteOf(frame, frame.getPosition()))
                .toList();
    }

    private static CallSite siteOf(JSStackTraceElement frame, int position) {
        String name = frame.getFunctionName().toString();
        RootNode root = StackFrame.rootOf(frame);
        SourceSection code = root == null ? null : root.getSourceSection();
        return code == null
                        || !code.getSource()
                                .getName()
                                .equals(frame.getFileName().toString())
                ? new CallSite(name, frame.getFileName().toString(), frame.getLineNumber())
                : ScriptLines.siteIn(
                        code, name, Math.min(position, code.getSource().getLength()));
    }

    private static boolean isUsers(JSStackTraceElement frame) {
        String file = frame.getFileName().toString();
        return frame.getLineNumber() > 0 && !file.startsWith("node:") && !file.startsWith("<");
    }
}
