package dev.gyre.bench.http;

import java.nio.charset.StandardCharsets;

/** The same replies as {@code workloads/http/server.cjs} gives. */
final class Payload {
    static final String GREETING = "Hello, world!";
    static final int BLOCKS = 16;

    private Payload() {}

    static byte[] block() {
        return "x".repeat(64 * 1024).getBytes(StandardCharsets.US_ASCII);
    }
}
