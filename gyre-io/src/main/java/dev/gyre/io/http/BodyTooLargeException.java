package dev.gyre.io.http;

import java.io.IOException;

/** A body was longer than its reader allowed. A server whose handler fails with this answers 413. */
public final class BodyTooLargeException extends IOException {
    private static final long serialVersionUID = 1;

    BodyTooLargeException(int limit) {
        super("The body is longer than the limit of " + limit + " bytes.");
    }
}
