package dev.gyre.poll;

import dev.gyre.observe.ObservedHold;
import org.jspecify.annotations.Nullable;

/** Keeps a loop alive until it is closed, as an open socket or a request in flight does. Use it on the loop's thread. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class Hold extends ObservedHold implements AutoCloseable {
    private final Holds holds;
    private final String name;
    private boolean referenced = true;
    private boolean closed;
    private boolean served;

    boolean isElsewhere;

    @Nullable
    Hold previous;

    @Nullable
    Hold next;

    Hold(Holds holds, String name) {
        this.holds = holds;
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean hasRef() {
        return referenced && !closed;
    }

    /**
     * Whether this is a server that has had a client, and so holds the loop for a reason.
     *
     * @hidden
     */
    public boolean hasServed() {
        return served;
    }

    /**
     * A server calls this for each client.
     *
     * @hidden
     */
    public void noteServed() {
        served = true;
    }

    /** Says that another thread or process will answer, so that a virtual clock gives it real time to. */
    public Hold awaitsElsewhere() {
        boolean wasReferenced = referenced;
        setRef(false);
        isElsewhere = true;
        return setRef(wasReferenced);
    }

    public Hold ref() {
        return setRef(true);
    }

    /** Lets the loop end although this is still open. */
    public Hold unref() {
        return setRef(false);
    }

    public Hold setRef(boolean wanted) {
        holds.checkThread();
        if (referenced != wanted && !closed) {
            referenced = wanted;
            if (wanted) {
                holds.add(this);
            } else {
                holds.remove(this);
            }
        }
        return this;
    }

    @Override
    public void close() {
        setRef(false);
        if (!closed) {
            closed = true;
            holds.closed(this);
        }
    }
}
