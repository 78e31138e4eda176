package dev.gyre.model;

/** What a random program can ask of a loop. */
interface Machine {
    /** A timer or an immediate. */
    interface Handle {
        void cancel();

        void refresh();

        void setRef(boolean referenced);
    }

    Handle timer(Runnable callback, int millis, boolean repeats);

    Handle immediate(Runnable callback);

    void tick(Runnable callback);

    void microtask(Runnable callback);

    /** Runs the callback in a {@code then} of the given shared promise, and {@code after} in a {@code then} of that. */
    void then(int promise, Runnable callback, Runnable after);

    void resolve(int promise);

    void block(long micros);

    long micros();

    /** Runs {@code main} and all that follows. {@code onError} is told of uncaught errors and unhandled rejections. */
    void run(Runnable main, Runnable onError);
}
