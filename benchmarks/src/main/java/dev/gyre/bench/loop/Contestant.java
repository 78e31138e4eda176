package dev.gyre.bench.loop;

import java.util.function.Consumer;

/** One library's loop on a thread of its own. Only {@link #post} and {@link #close} are called from outside it. */
interface Contestant<T> {
    int POOL_THREADS = 4;

    static Contestant<?> named(String name) {
        return switch (name) {
            case "Gyre" -> new GyreLoop();
            case "Netty" -> new NettyLoop();
            case "Vert.x" -> new VertxLoop();
            case "ActiveJ" -> new ActiveJLoop();
            case "JDK" -> new JdkLoop();
            default -> throw new IllegalArgumentException("There is no contestant named " + name + ".");
        };
    }

    void post(Runnable task);

    /** The library's cheapest way to run a task after the current one. */
    void defer(Runnable task);

    /** Its way to run a task after it has looked for outside work. Most have only one queue for both. */
    default void deferPastPoll(Runnable task) {
        defer(task);
    }

    /** Makes a pending promise, has {@code next} wait for it, and fulfils it from a deferred task. */
    void awaitPending(Integer value, Consumer<Integer> next);

    /** Has a pool thread produce the value, and hands it to {@code next} on the loop. */
    void offload(Integer value, Consumer<Integer> next);

    T setTimer(long millis, Runnable task);

    void cancelTimer(T timer);

    /** Moves the loop's clock forward, if the library lets it be replaced. Otherwise the time passes by itself. */
    default void skipTime(long millis) {}

    void close();
}
