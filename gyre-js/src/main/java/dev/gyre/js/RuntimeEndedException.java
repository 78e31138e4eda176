package dev.gyre.js;

import org.jspecify.annotations.Nullable;

/** A call failed because its runtime ended. The cause is the uncaught error that ended it, if one did. */
public final class RuntimeEndedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final int status;

    RuntimeEndedException(String message, int status, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
    }

    /** What the script gave to {@code process.exit}, or 1 if it crashed or was stopped. */
    public int status() {
        return status;
    }
}
