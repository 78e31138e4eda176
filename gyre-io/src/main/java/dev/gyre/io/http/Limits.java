package dev.gyre.io.http;

import java.time.Duration;

/** Checks the settings of a server or a client. */
final class Limits {
    private Limits() {}

    static int positive(int value, String what) {
        if (value < 1) {
            throw new IllegalArgumentException(what + " must be at least 1, not " + value + ".");
        }
        return value;
    }

    static Duration positive(Duration value, String what) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(what + " must be positive, not " + value + ".");
        }
        return value;
    }
}
