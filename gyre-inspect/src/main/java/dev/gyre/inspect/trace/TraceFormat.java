package dev.gyre.inspect.trace;

/** The ways to write a {@link Trace}. */
public enum TraceFormat {
    /** A row of plain text for each step. */
    TABLE,
    /** One page that needs no other file. */
    HTML,
    /** The Trace Event Format, for Perfetto and Chrome's DevTools. */
    PERFETTO,
    /** All that was recorded, which {@link Trace#read} opens again. */
    JSON
}
