package dev.gyre.task;

import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.ObservedTask;
import dev.gyre.observe.Phase;
import java.util.function.BiConsumer;

/** Keeps an observer's fault from changing the program that it watches. */
final class GuardedObserver implements LoopObserver {
    private final LoopObserver observer;
    private final Runnable remove;

    GuardedObserver(LoopObserver observer, Runnable remove) {
        this.observer = observer;
        this.remove = remove;
    }

    @Override
    public void scheduled(ObservedTask task) {
        tell(LoopObserver::scheduled, task);
    }

    @Override
    public void cancelled(ObservedTask task) {
        tell(LoopObserver::cancelled, task);
    }

    @Override
    public void started(ObservedTask task) {
        tell(LoopObserver::started, task);
    }

    @Override
    public void ended(ObservedTask task) {
        tell(LoopObserver::ended, task);
    }

    @Override
    public void phaseStarted(Phase phase) {
        tell(LoopObserver::phaseStarted, phase);
    }

    private <T> void tell(BiConsumer<LoopObserver, T> event, T subject) {
        try {
            event.accept(observer, subject);
        } catch (RuntimeException error) {
            remove.run();
            System.getLogger("dev.gyre").log(System.Logger.Level.ERROR, "Removed a loop observer that threw", error);
        }
    }
}
