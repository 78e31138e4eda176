package dev.gyre.js.internal.values;

import dev.gyre.engine.ErrorValues;
import dev.gyre.engine.Js;
import dev.gyre.engine.Kinds;
import dev.gyre.engine.Realm;
import dev.gyre.engine.ScriptError;
import dev.gyre.io.SystemException;
import dev.gyre.observe.CallSite;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries errors across the border, with both the script's lines and Java's. */
public final class Failures {
    private static final String SCRIPT_CLASS = "<js>";
    private static final int MAX_CAUSES = 8;
    private static final int JAVA_FRAMES_IN_SCRIPTS = 8;

    private final Realm realm;
    private final ScriptExceptions exceptions;

    public Failures(Realm realm, ScriptExceptions exceptions) {
        this.realm = realm;
        this.exceptions = exceptions;
    }

    /** Takes a script's value, or a Java throwable, which may be a script's throw on its way out. */
    public Throwable toJava(Object failure) {
        if (failure instanceof Throwable error) {
            return ErrorValues.isFromScript(error) || error instanceof StackOverflowError
                    ? fromValue(realm.toJs(error), MAX_CAUSES)
                    : error;
        }
        return fromValue(failure, MAX_CAUSES);
    }

    private Throwable fromValue(Object thrown, int causesLeft) {
        Throwable original = ErrorValues.javaCause(thrown);
        if (original != null && !(original instanceof ScriptError) && !(original instanceof SystemException)) {
            return original;
        }
        Object code = read(thrown, "code");
        RuntimeException error = exceptions.wrap(
                describe(thrown),
                Js.isString(code) ? Js.string(code) : null,
                new ScriptExceptions.Thrown(thrown, realm));
        error.setStackTrace(
                Stream.concat(scriptFrames(thrown), javaFrames(error)).toArray(StackTraceElement[]::new));
        Object cause = read(thrown, "cause");
        if (!Js.isAbsent(cause) && causesLeft > 0) {
            error.initCause(fromValue(cause, causesLeft - 1));
        }
        return error;
    }

    /** The error value for what Java code threw under a script. It is the same Java object if it comes back out. */
    Object toScript(Throwable failure) {
        Throwable error =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        ScriptExceptions.Thrown returning = exceptions.unwrap(error);
        if (returning != null && returning.realm() == realm) {
            return returning.value();
        }
        Object value = realm.toJs(error);
        List<StackTraceElement> own = Arrays.stream(error.getStackTrace())
                .takeWhile(frame -> !isPlumbing(frame) && !frame.getClassName().equals(SCRIPT_CLASS))
                .toList();
        List<StackTraceElement> script = scriptFrames(value).toList();
        if (!script.isEmpty()) {
            error.setStackTrace(Stream.concat(own.stream(), script.stream()).toArray(StackTraceElement[]::new));
        }
        String stack = Stream.concat(own.stream().limit(JAVA_FRAMES_IN_SCRIPTS), script.stream())
                .map(frame -> "\n    at " + frame)
                .collect(Collectors.joining("", error.toString(), ""));
        Kinds.assign(value, "stack", realm.toJs(stack));
        return value;
    }

    private static boolean isPlumbing(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("com.oracle.truffle.")
                || type.startsWith("jdk.internal.reflect.")
                || type.startsWith("java.lang.reflect.")
                || type.startsWith(Failures.class.getName());
    }

    /** The frames above this class's own are those of the exception's factory. */
    private static Stream<StackTraceElement> javaFrames(Throwable made) {
        return Arrays.stream(made.getStackTrace())
                .dropWhile(frame -> !isPlumbing(frame))
                .filter(frame -> !isPlumbing(frame));
    }

    private static Stream<StackTraceElement> scriptFrames(Object thrown) {
        return ErrorValues.linesOf(thrown).stream().map(Failures::toJavaFrame);
    }

    private static StackTraceElement toJavaFrame(CallSite site) {
        return new StackTraceElement(
                SCRIPT_CLASS, site.function().isEmpty() ? "<anonymous>" : site.function(), site.file(), site.line());
    }

    /** A thrown value may be anything, with getters that throw in turn. */
    private static Object read(Object thrown, String property) {
        try {
            return Kinds.isObject(thrown) ? Js.get(thrown, property) : Js.UNDEFINED;
        } catch (RuntimeException unreadable) {
            return Js.UNDEFINED;
        }
    }

    private static String describe(Object thrown) {
        try {
            return Js.string(thrown);
        } catch (RuntimeException unreadable) {
            return "The script threw a value that cannot be made a string.";
        }
    }
}
