package dev.gyre.inspect.explore;

import dev.gyre.LoopBuilder;

/** One legal order of a program's events: a seed, or a schedule that a search has printed. */
public final class Schedule {
    private final dev.gyre.inspect.internal.explore.Schedule order;

    private Schedule(String text) {
        this.order = dev.gyre.inspect.internal.explore.Schedule.parse(text);
    }

    /**
     * Reads a seed such as {@code 7}, or a schedule such as {@code 7:3=20000,9=1}. The seed 0 is the usual order.
     *
     * @throws IllegalArgumentException if the text is neither
     */
    public static Schedule parse(String text) {
        return new Schedule(text);
    }

    /** Puts the one loop that these settings will build on virtual time, in this order. */
    public void applyTo(LoopBuilder settings) {
        order.applyTo(settings);
    }

    /** The text that {@link #parse} reads. */
    @Override
    public String toString() {
        return order.toString();
    }
}
