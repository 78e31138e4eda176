package dev.gyre.observe;

/** What an observer sees of an HTTP exchange. */
public abstract class ObservedRequest extends Observed {
    /** True if this loop answers the request, false if it sent it. */
    public abstract boolean isServed();

    public abstract String method();

    /** The path and query. */
    public abstract String target();

    /** The reply's status, or 0 while there is none. */
    public abstract int status();
}
