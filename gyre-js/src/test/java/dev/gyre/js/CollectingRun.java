package dev.gyre.js;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Runs a script that starts a garbage collection by writing to standard error. */
final class CollectingRun {
    private CollectingRun() {}

    /** The script must end with status 0. */
    static String outputOf(Function<RuntimeBuilder, JsRuntime> start) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream collector = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                System.gc();
            }
        };
        RuntimeBuilder builder = JsRuntime.builder().allowAll().stdio(InputStream.nullInputStream(), out, collector);
        try (JsRuntime runtime = start.apply(builder)) {
            assertThat(runtime.exited().orTimeout(90, TimeUnit.SECONDS).join()).isZero();
            return out.toString(UTF_8);
        }
    }
}
