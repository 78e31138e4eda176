package dev.gyre.bench.embed;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way to call the functions of {@code app.cjs} from Java. */
interface Engine extends AutoCloseable {
    /** Serves one thread. */
    interface Caller extends AutoCloseable {
        String call(String function, String visitor, int number) throws Exception;

        @Override
        default void close() throws IOException {}
    }

    /** Work for the thread that owns a runtime, where no hand-over is needed. */
    interface OwnThreadWork<T> {
        T run(Caller caller) throws Exception;
    }

    Caller newCaller() throws Exception;

    /** Null if the runtime is in another process. */
    <T> @Nullable T onOwnThread(OwnThreadWork<T> work) throws Exception;

    /** Starts another runtime and loads the module in it. Null if that is not done in this process. */
    @Nullable
    AutoCloseable startRuntime() throws Exception;

    /** The bytes in use where this engine keeps its runtimes. */
    long memoryInUse() throws Exception;

    @Override
    void close();
}
