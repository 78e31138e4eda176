package dev.gyre.inspect.metrics;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A number that only the loop's thread changes, so that it needs no locked instruction. Any thread may read it. */
final class Counter {
    private static final VarHandle VALUE = findValue();

    private long value;

    private static VarHandle findValue() {
        try {
            return MethodHandles.lookup().findVarHandle(Counter.class, "value", long.class);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Counter has no value", impossible);
        }
    }

    void add(long change) {
        set(value + change);
    }

    void set(long next) {
        VALUE.setOpaque(this, next);
    }

    long get() {
        return (long) VALUE.getOpaque(this);
    }
}
