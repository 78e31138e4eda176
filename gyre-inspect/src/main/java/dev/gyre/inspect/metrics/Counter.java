package dev.gyre.inspect.metrics;

import java.util.concurrent.atomic.AtomicLong;

/** A number that only the loop's thread changes, so that it needs no locked instruction. Any thread may read it. */
final class Counter {
    private final AtomicLong value = new AtomicLong();

    void add(long change) {
        value.setOpaque(value.getPlain() + change);
    }

    void set(long next) {
        value.setOpaque(next);
    }

    long get() {
        return value.getOpaque();
    }
}
