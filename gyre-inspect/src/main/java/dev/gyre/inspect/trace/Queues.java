package dev.gyre.inspect.trace;

import dev.gyre.inspect.trace.Recording.Event;
import dev.gyre.inspect.trace.Recording.EventType;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The callbacks that wait, oldest first, as a recording's events are played. */
final class Queues {
    final Set<Integer> ticks = new LinkedHashSet<>();
    final Set<Integer> microtasks = new LinkedHashSet<>();
    final Set<Integer> tasks = new LinkedHashSet<>();
    private final Recording recording;

    /** It starts with the callbacks whose queuing was dropped. */
    Queues(Recording recording) {
        this.recording = recording;
        Set<Integer> queuedLater = new HashSet<>();
        for (Event event : recording.events()) {
            if (event.type() == EventType.QUEUE) {
                queuedLater.add(event.callback());
            }
        }
        for (int index = 0; index < recording.callbacks().size(); index++) {
            if (recording.callbacks().get(index).queued != null && !queuedLater.contains(index)) {
                queueOf(index).add(index);
            }
        }
    }

    void play(Event event) {
        if (event.type() == EventType.QUEUE) {
            queueOf(Story.indexIn(event)).add(event.callback());
        } else if (event.type() == EventType.START || event.type() == EventType.CANCEL) {
            queueOf(Story.indexIn(event)).remove(event.callback());
        }
    }

    private Set<Integer> queueOf(int index) {
        Callback callback = recording.callbacks().get(index);
        return switch (callback.kind) {
            case TICK -> ticks;
            case MICROTASK -> microtasks;
            default -> tasks;
        };
    }
}
