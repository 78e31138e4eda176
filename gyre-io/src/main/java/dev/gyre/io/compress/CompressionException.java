package dev.gyre.io.compress;

import java.io.IOException;

/** Data that cannot be decompressed, or that grows past its limit. */
public final class CompressionException extends IOException {
    private static final long serialVersionUID = 1;

    private final String code;
    private final int errno;

    CompressionException(String code, int errno, String message) {
        super(message);
        this.code = code;
        this.errno = errno;
    }

    static CompressionException corrupt(String message) {
        return new CompressionException("Z_DATA_ERROR", -3, message);
    }

    /** Node's name for the failure, such as {@code Z_DATA_ERROR} or {@code ERR_BUFFER_TOO_LARGE}. */
    public String code() {
        return code;
    }

    /** The codec's number for the failure, or 0 for output past its limit. */
    public int errno() {
        return errno;
    }
}
