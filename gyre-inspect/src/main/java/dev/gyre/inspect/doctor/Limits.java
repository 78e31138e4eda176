package dev.gyre.inspect.doctor;

/**
 * What the program is judged against.
 *
 * @param budget in nanoseconds, how long it may keep the loop from others
 * @param isCompiling whether hot scripts are compiled here, as they are on Node
 */
record Limits(long budget, boolean isCompiling) {
    /** Rules of thumb, on the safe side, for how much faster Node may run the same code. */
    private static final int GAP_WHEN_COMPILING = 20;

    private static final int GAP_WHEN_INTERPRETING = 100;

    boolean outlastsAnyEngine(long nanos) {
        return nanos / (isCompiling ? GAP_WHEN_COMPILING : GAP_WHEN_INTERPRETING) >= budget;
    }
}
