package dev.gyre.time;

import dev.gyre.observe.TaskKind;
import dev.gyre.task.Linked;

/** A callback for the check phase, which follows the poll. Use it on the loop's thread. */
public abstract class Immediate extends Linked<Immediate> {
    private final Immediates immediates;
    int batch;
    boolean waiting;
    boolean referenced;

    /** {@link Immediates#add} queues it. */
    protected Immediate(Immediates immediates) {
        super(immediates.dispatcher.context());
        this.immediates = immediates;
    }

    /** Lets go of the callback, which will not run. */
    protected abstract void release();

    @Override
    public final TaskKind kind() {
        return TaskKind.IMMEDIATE;
    }

    public final void cancel() {
        immediates.dispatcher.checkThread();
        if (waiting) {
            immediates.remove(this);
            immediates.dispatcher.cancelled(this);
            dropContext();
            release();
        }
    }

    public final Immediate ref() {
        immediates.setReferenced(this, true);
        return this;
    }

    /** Lets the loop end, or sleep, without running this. */
    public final Immediate unref() {
        immediates.setReferenced(this, false);
        return this;
    }

    /** False once it has started or been cancelled. */
    public final boolean hasRef() {
        return referenced;
    }

    public final boolean isWaiting() {
        return waiting;
    }
}
