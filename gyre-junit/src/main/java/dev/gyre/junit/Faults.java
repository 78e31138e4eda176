package dev.gyre.junit;

import dev.gyre.UnhandledRejectionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The errors that reached a test's loop with nobody to take them. */
final class Faults {
    private final List<Throwable> errors = new ArrayList<>();

    void add(Throwable error) {
        errors.add(error);
    }

    /** Fails with the errors since the last call, if there were any. */
    void check() {
        if (errors.isEmpty()) {
            return;
        }
        AssertionError failure = asFailure(errors.get(0));
        errors.stream().skip(1).filter(other -> other != failure).forEach(failure::addSuppressed);
        errors.clear();
        throw failure;
    }

    private static AssertionError asFailure(Throwable error) {
        if (error instanceof AssertionError failedInACallback) {
            return failedInACallback;
        }
        boolean isRejection = error instanceof UnhandledRejectionException;
        Throwable cause = isRejection ? Objects.requireNonNullElse(error.getCause(), error) : error;
        String what = isRejection ? "A promise was rejected and nothing handled it" : "Nothing handled an error";
        return new AssertionError(what + placeOf(cause) + ": " + cause, cause);
    }

    /** The JDK's own frames are those that belong to a module of its. */
    private static String placeOf(Throwable error) {
        return Arrays.stream(error.getStackTrace())
                .filter(frame -> !Objects.toString(frame.getModuleName()).startsWith("java."))
                .findFirst()
                .map(frame -> ", from " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }
}
