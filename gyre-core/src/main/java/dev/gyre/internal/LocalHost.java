package dev.gyre.internal;

import java.util.regex.Pattern;

/** Keeps web pages from the servers of Gyre's tools. A page whose own name has been pointed at loopback sends that name. */
public final class LocalHost {
    /** Any port, because a tunnel may change it. */
    private static final Pattern HEADER = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

    private LocalHost() {}

    public static boolean isNamedBy(String hostHeader) {
        return HEADER.matcher(hostHeader).matches();
    }
}
