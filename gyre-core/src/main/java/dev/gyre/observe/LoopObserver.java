package dev.gyre.observe;

/**
 * Hears what a loop does, on the loop's thread. An observer that throws is logged and removed. A task that came from
 * another thread or from the operating system starts without having been scheduled.
 */
public interface LoopObserver {
    default void scheduled(ObservedTask task) {}

    default void cancelled(ObservedTask task) {}

    default void started(ObservedTask task) {}

    default void ended(ObservedTask task) {}

    default void phaseStarted(Phase phase) {}
}
