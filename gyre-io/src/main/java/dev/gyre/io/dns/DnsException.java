package dev.gyre.io.dns;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A DNS query that got no usable answer. */
public final class DnsException extends IOException {
    private static final long serialVersionUID = 1;

    private final String code;

    DnsException(String code, String name, @Nullable Throwable cause) {
        super(code + " " + name, cause);
        this.code = code;
    }

    /** Node's name for the failure, such as {@code ENOTFOUND}, {@code ENODATA} or {@code ETIMEOUT}. */
    public String code() {
        return code;
    }
}
