package dev.gyre.task;

import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.ObservedHold;
import dev.gyre.observe.ObservedRequest;
import dev.gyre.observe.ObservedTask;
import dev.gyre.observe.Phase;
import dev.gyre.observe.TaskKind;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A loop's observers as one. The fault of one changes neither the others nor the program that they watch. */
final class Observers implements LoopObserver {
    private LoopObserver[] all = {};
    private LoopObserver[] hearingJobs = {};
    private final Runnable onChange;

    Observers(Runnable onChange) {
        this.onChange = onChange;
    }

    void add(LoopObserver observer) {
        all = with(all, observer);
        if (observer.hearsJobs()) {
            hearingJobs = with(hearingJobs, observer);
        }
        onChange.run();
    }

    void remove(LoopObserver observer) {
        all = without(all, observer);
        hearingJobs = without(hearingJobs, observer);
        onChange.run();
    }

    private static LoopObserver[] with(LoopObserver[] observers, LoopObserver added) {
        return Stream.concat(Stream.of(observers), Stream.of(added)).toArray(LoopObserver[]::new);
    }

    private static LoopObserver[] without(LoopObserver[] observers, LoopObserver removed) {
        return Stream.of(observers).filter(observer -> observer != removed).toArray(LoopObserver[]::new);
    }

    boolean isEmpty() {
        return all.length == 0;
    }

    @Override
    public boolean hearsJobs() {
        return hearingJobs.length > 0;
    }

    @Override
    public void scheduled(ObservedTask task) {
        tell(audienceOf(task), LoopObserver::scheduled, task);
    }

    @Override
    public void cancelled(ObservedTask task) {
        tell(audienceOf(task), LoopObserver::cancelled, task);
    }

    @Override
    public void started(ObservedTask task) {
        tell(audienceOf(task), LoopObserver::started, task);
    }

    @Override
    public void ended(ObservedTask task) {
        tell(audienceOf(task), LoopObserver::ended, task);
    }

    @Override
    public void checkpointEnded() {
        tell(all, (observer, unused) -> observer.checkpointEnded(), this);
    }

    @Override
    public void phaseStarted(Phase phase) {
        tell(all, LoopObserver::phaseStarted, phase);
    }

    @Override
    public void opened(ObservedHold hold) {
        tell(all, LoopObserver::opened, hold);
    }

    @Override
    public void closed(ObservedHold hold) {
        tell(all, LoopObserver::closed, hold);
    }

    @Override
    public void blocking(String call) {
        tell(all, LoopObserver::blocking, call);
    }

    @Override
    public void unblocked() {
        tell(all, (observer, unused) -> observer.unblocked(), this);
    }

    @Override
    public void pastMark(Object queue, String what, long size, long mark) {
        tell(all, (observer, subject) -> observer.pastMark(subject, what, size, mark), queue);
    }

    @Override
    public void requestStarted(ObservedRequest request) {
        tell(all, LoopObserver::requestStarted, request);
    }

    @Override
    public void requestContinued(ObservedRequest request) {
        tell(all, LoopObserver::requestContinued, request);
    }

    @Override
    public void requestEnded(ObservedRequest request) {
        tell(all, LoopObserver::requestEnded, request);
    }

    private LoopObserver[] audienceOf(ObservedTask task) {
        TaskKind kind = task.kind();
        return kind == TaskKind.TICK || kind == TaskKind.MICROTASK ? hearingJobs : all;
    }

    private <T> void tell(LoopObserver[] audience, BiConsumer<LoopObserver, T> event, T subject) {
        for (LoopObserver observer : audience) {
            try {
                event.accept(observer, subject);
            } catch (RuntimeException error) {
                drop(observer, error);
            }
        }
    }

    private void drop(LoopObserver observer, RuntimeException error) {
        remove(observer);
        System.getLogger("dev.gyre").log(System.Logger.Level.ERROR, "Removed a loop observer that threw", error);
    }
}
