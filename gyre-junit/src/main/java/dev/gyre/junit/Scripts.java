package dev.gyre.junit;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Puts a script runtime on a test's loop. Only this class needs {@code gyre-js}. */
public final class Scripts {
    private Scripts() {}

    /**
     * Starts the test's runtime with settings of your own, in place of a {@code JsRuntime} parameter. Its uncaught errors
     * fail the test, whatever {@code onError} the settings had.
     */
    public static JsRuntime start(TestLoop test, RuntimeBuilder settings) {
        if (test.scripts != null) {
            throw new IllegalStateException("This test already has a script runtime, and a loop takes only one.");
        }
        JsRuntime runtime = settings.onError(test.faults::add).join(test.loop());
        test.scripts = runtime;
        return runtime;
    }

    /** The one that a parameter gets. It may read the working directory, and has a global {@code record(label)}. */
    static JsRuntime of(TestLoop test) {
        if (test.scripts instanceof JsRuntime started) {
            return started;
        }
        Consumer<Object> record = label -> test.record(String.valueOf(label));
        return start(test, JsRuntime.builder().allowRead(Path.of("")).global("record", record));
    }
}
