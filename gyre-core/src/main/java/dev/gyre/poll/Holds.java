package dev.gyre.poll;

import dev.gyre.observe.LoopObserver;
import dev.gyre.task.Dispatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The referenced holds of one loop. */
public final class Holds {
    private final Dispatcher dispatcher;
    private @Nullable Hold newest;
    private int elsewhere;

    Holds(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    public Hold open(String name) {
        checkThread();
        Hold hold = new Hold(this, name);
        add(hold);
        LoopObserver observer = dispatcher.observer();
        if (observer != null) {
            observer.opened(hold);
        }
        return hold;
    }

    void closed(Hold hold) {
        LoopObserver observer = dispatcher.observer();
        if (observer != null) {
            observer.closed(hold);
        }
    }

    public boolean isEmpty() {
        return newest == null;
    }

    /** Whether one of them {@linkplain Hold#awaitsElsewhere awaits another thread or process}. */
    public boolean awaitElsewhere() {
        return elsewhere > 0;
    }

    /** Oldest first. */
    public List<Hold> list() {
        List<Hold> holds = new ArrayList<>();
        for (Hold hold = newest; hold != null; hold = hold.previous) {
            holds.add(hold);
        }
        Collections.reverse(holds);
        return holds;
    }

    public List<String> names() {
        return list().stream().map(Hold::name).toList();
    }

    void checkThread() {
        dispatcher.checkThread();
    }

    void add(Hold hold) {
        elsewhere += hold.isElsewhere ? 1 : 0;
        if (newest != null) {
            newest.next = hold;
            hold.previous = newest;
        }
        newest = hold;
    }

    void remove(Hold hold) {
        elsewhere -= hold.isElsewhere ? 1 : 0;
        if (hold.next == null) {
            newest = hold.previous;
        } else {
            hold.next.previous = hold.previous;
        }
        if (hold.previous != null) {
            hold.previous.next = hold.next;
        }
        hold.previous = null;
        hold.next = null;
    }
}
