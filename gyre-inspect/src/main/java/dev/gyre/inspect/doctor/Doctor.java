package dev.gyre.inspect.doctor;

import dev.gyre.EventLoop;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Watches one loop, until it ends or the doctor is closed. */
public final class Doctor implements AutoCloseable {
    private final List<Finding> findings = new CopyOnWriteArrayList<>();

    private Doctor() {}

    /** Starts to watch. Call it on the loop's thread, such as from {@code RuntimeBuilder.beforeMain}. */
    public static Doctor attach(EventLoop loop) {
        loop.agenda().dispatcher().checkThread();
        return new Doctor();
    }

    /** The findings so far, worst first. Any thread may ask, and it never waits for the loop. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    @Override
    public void close() {}
}
