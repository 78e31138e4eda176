package dev.gyre.internal.task;

import dev.gyre.spi.observe.CallSites;
import org.jspecify.annotations.Nullable;

/** The thread that a loop belongs to. Its checks name the caller that broke the rule, and the fix. */
public final class LoopThread implements LoopFuture.Producer {
    /** What fits Node's stack fits this, even before the JVM has compiled the engine. Untouched pages cost nothing. */
    public static final long STACK_BYTES = 32L << 20;

    /** Plain, because a thread finds itself here only between its own two writes. */
    private @Nullable Thread owner = Thread.currentThread();

    /** The owner, until the loop has ended. */
    private @Nullable Thread scheduler = owner;

    LoopThread() {}

    /** Starts a thread with the stack that a loop needs. */
    public static void start(String name, Runnable life) {
        new Thread(null, life, name, STACK_BYTES).start();
    }

    /** Null while no thread has the loop. Another thread gets a recent answer. */
    public @Nullable Thread owner() {
        return owner;
    }

    /** For a loop that changes threads, before it has ended. A thread gives itself as it arrives, and null as it leaves. */
    public void moveTo(@Nullable Thread next) {
        owner = next;
        scheduler = next;
    }

    public boolean isCurrent() {
        return Thread.currentThread() == owner;
    }

    public void check() {
        if (!isCurrent()) {
            throw wrongThread();
        }
    }

    /** Checks the thread, and that new work could still run. */
    public void checkMaySchedule() {
        if (Thread.currentThread() != scheduler) {
            check();
            throw new IllegalStateException(CallSites.JAVA.caller() + " gave work to a loop that has ended.");
        }
    }

    @Override
    public void checkMayWait() {
        if (isCurrent()) {
            throw new IllegalStateException(CallSites.JAVA.caller()
                    + " blocked the loop's thread on a result that only the loop can produce."
                    + " Continue with then(...) instead.");
        }
    }

    public void markEnded() {
        scheduler = null;
    }

    private IllegalStateException wrongThread() {
        Thread current = owner;
        return new IllegalStateException(CallSites.JAVA.caller() + " used a loop from the thread \""
                + Thread.currentThread().getName() + "\", but the loop belongs to "
                + (current == null ? "no thread now" : '"' + current.getName() + '"')
                + ". Hand the work over with loop.execute(...).");
    }
}
