package dev.gyre.inspect.doctor;

/** Bounds how often something costly is done: freely at first, and then at a steady rate. */
final class Ration {
    private final long spacing;
    private final long burstSpan;
    private boolean hasBegun;
    private long paidUntil;

    Ration(int burst, int perSecond) {
        spacing = 1_000_000_000L / perSecond;
        burstSpan = burst * spacing;
    }

    boolean take(long now) {
        if (!hasBegun || now - paidUntil > 0) {
            hasBegun = true;
            paidUntil = now;
        }
        if (paidUntil - now >= burstSpan) {
            return false;
        }
        paidUntil += spacing;
        return true;
    }
}
