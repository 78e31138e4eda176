package dev.gyre.task;

import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.ObservedHold;
import dev.gyre.observe.ObservedRequest;
import dev.gyre.observe.ObservedTask;
import dev.gyre.observe.Phase;
import dev.gyre.observe.TaskKind;
import java.util.stream.Stream;

/** A loop's observers as one. The fault of one changes neither the others nor the program that they watch. */
final class Observers implements LoopObserver {
    private enum Event {
        SCHEDULED,
        CANCELLED,
        STARTED,
        ENDED,
        CHECKPOINT_ENDED,
        PHASE_STARTED,
        OPENED,
        CLOSED,
        BLOCKING,
        UNBLOCKED,
        PAST_MARK,
        REQUEST_STARTED,
        REQUEST_CONTINUED,
        REQUEST_ENDED
    }

    private record Overfill(Object queue, String what, long size, long mark) {
        void tell(LoopObserver observer) {
            observer.pastMark(queue, what, size, mark);
        }
    }

    private LoopObserver[] all = {};
    private LoopObserver[] hearingJobs = {};
    private final Runnable onChange;
    private boolean hasEventTime;
    private long eventTime;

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
        tell(audienceOf(task), Event.SCHEDULED, task);
    }

    @Override
    public void cancelled(ObservedTask task) {
        tell(audienceOf(task), Event.CANCELLED, task);
    }

    @Override
    public void started(ObservedTask task) {
        tell(audienceOf(task), Event.STARTED, task);
    }

    @Override
    public void ended(ObservedTask task) {
        tell(audienceOf(task), Event.ENDED, task);
    }

    @Override
    public void checkpointEnded() {
        tell(all, Event.CHECKPOINT_ENDED, this);
    }

    @Override
    public void phaseStarted(Phase phase) {
        tell(all, Event.PHASE_STARTED, phase);
    }

    @Override
    public void opened(ObservedHold hold) {
        tell(all, Event.OPENED, hold);
    }

    @Override
    public void closed(ObservedHold hold) {
        tell(all, Event.CLOSED, hold);
    }

    @Override
    public void blocking(String call) {
        tell(all, Event.BLOCKING, call);
    }

    @Override
    public void unblocked() {
        tell(all, Event.UNBLOCKED, this);
    }

    @Override
    public void pastMark(Object queue, String what, long size, long mark) {
        tell(all, Event.PAST_MARK, new Overfill(queue, what, size, mark));
    }

    @Override
    public void requestStarted(ObservedRequest request) {
        tell(all, Event.REQUEST_STARTED, request);
    }

    @Override
    public void requestContinued(ObservedRequest request) {
        tell(all, Event.REQUEST_CONTINUED, request);
    }

    @Override
    public void requestEnded(ObservedRequest request) {
        tell(all, Event.REQUEST_ENDED, request);
    }

    private LoopObserver[] audienceOf(ObservedTask task) {
        TaskKind kind = task.kind();
        return kind == TaskKind.TICK || kind == TaskKind.MICROTASK ? hearingJobs : all;
    }

    private void tell(LoopObserver[] audience, Event event, Object subject) {
        hasEventTime = false;
        for (LoopObserver observer : audience) {
            try {
                tellOne(observer, event, subject);
            } catch (RuntimeException error) {
                drop(observer, error);
            }
        }
    }

    /** With a lambda for each event, all would share one call site, which the JVM cannot inline. */
    private static void tellOne(LoopObserver observer, Event event, Object subject) {
        switch (event) {
            case SCHEDULED -> observer.scheduled((ObservedTask) subject);
            case CANCELLED -> observer.cancelled((ObservedTask) subject);
            case STARTED -> observer.started((ObservedTask) subject);
            case ENDED -> observer.ended((ObservedTask) subject);
            case CHECKPOINT_ENDED -> observer.checkpointEnded();
            case PHASE_STARTED -> observer.phaseStarted((Phase) subject);
            case OPENED -> observer.opened((ObservedHold) subject);
            case CLOSED -> observer.closed((ObservedHold) subject);
            case BLOCKING -> observer.blocking((String) subject);
            case UNBLOCKED -> observer.unblocked();
            case PAST_MARK -> ((Overfill) subject).tell(observer);
            case REQUEST_STARTED -> observer.requestStarted((ObservedRequest) subject);
            case REQUEST_CONTINUED -> observer.requestContinued((ObservedRequest) subject);
            case REQUEST_ENDED -> observer.requestEnded((ObservedRequest) subject);
        }
    }

    long eventTime() {
        if (!hasEventTime) {
            hasEventTime = true;
            eventTime = System.nanoTime();
        }
        return eventTime;
    }

    private void drop(LoopObserver observer, RuntimeException error) {
        remove(observer);
        System.getLogger("dev.gyre").log(System.Logger.Level.ERROR, "Removed a loop observer that threw", error);
    }
}
