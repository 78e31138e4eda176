package dev.gyre.policy;

/** The steps of a frame, in order. Animation callbacks run between the first two, and no task runs between any. */
public enum RenderStep {
    /** Resize and scroll events. */
    EVENTS,
    /** Style and layout. It runs only if layout was invalidated. */
    LAYOUT,
    RESIZE_OBSERVATION,
    INTERSECTION_OBSERVATION,
    PAINT
}
