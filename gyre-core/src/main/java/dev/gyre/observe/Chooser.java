package dev.gyre.observe;

/** Picks an order where more than one is legal. */
public interface Chooser {
    Chooser IN_ORDER = (point, candidates) -> 0;

    /** Where the loop has a choice. */
    enum Point {
        /** Which of several finished pieces of outside work is delivered next. */
        COMPLETION
    }

    /** Returns an index below {@code candidates}, which is at least 2. Index 0 is the usual order. */
    int pick(Point point, int candidates);
}
