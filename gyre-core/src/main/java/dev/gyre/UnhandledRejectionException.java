package dev.gyre;

/** A promise was rejected, and still had no handler at the end of that checkpoint. The cause is its reason. */
public final class UnhandledRejectionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnhandledRejectionException(Throwable reason) {
        super("A promise was rejected and nothing handled it: " + reason, reason);
    }
}
