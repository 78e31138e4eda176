package dev.gyre.time;

import dev.gyre.task.Dispatcher;
import dev.gyre.task.LinkedTasks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop's immediates, which run in batches: those added while one batch runs form the next. */
public final class Immediates {
    final Dispatcher dispatcher;
    private final LinkedTasks<Immediate> queue = new LinkedTasks<>();
    private int openBatch;
    private int referenced;

    public Immediates(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    public Immediate add(Runnable callback) {
        return add(new CallbackImmediate(this, callback));
    }

    public Immediate add(Immediate immediate) {
        dispatcher.checkThread();
        immediate.batch = openBatch;
        immediate.waiting = true;
        immediate.referenced = true;
        referenced++;
        queue.append(immediate);
        dispatcher.scheduled(immediate);
        return immediate;
    }

    public boolean isEmpty() {
        return queue.first() == null;
    }

    public int referenced() {
        return referenced;
    }

    public List<Immediate> waiting() {
        List<Immediate> immediates = new ArrayList<>();
        queue.forEach(immediates::add);
        return immediates;
    }

    /** Makes a batch of everything that waits now. */
    public void startBatch() {
        openBatch++;
    }

    public boolean hasMoreInBatch() {
        Immediate first = queue.first();
        return first != null && first.batch != openBatch;
    }

    public @Nullable Immediate takeFromBatch() {
        Immediate first = queue.first();
        if (first == null || first.batch == openBatch) {
            return null;
        }
        remove(first);
        return first;
    }

    void remove(Immediate immediate) {
        queue.remove(immediate);
        if (immediate.referenced) {
            referenced--;
        }
        immediate.referenced = false;
        immediate.waiting = false;
    }

    void setReferenced(Immediate immediate, boolean wanted) {
        dispatcher.checkThread();
        if (immediate.waiting && immediate.referenced != wanted) {
            referenced += wanted ? 1 : -1;
            immediate.referenced = wanted;
        }
    }

    private static final class CallbackImmediate extends Immediate {
        private @Nullable Runnable callback;

        CallbackImmediate(Immediates immediates, Runnable callback) {
            super(immediates);
            this.callback = callback;
        }

        @Override
        protected void run() {
            if (callback != null) {
                callback.run();
            }
        }

        @Override
        protected void release() {
            callback = null;
        }
    }
}
