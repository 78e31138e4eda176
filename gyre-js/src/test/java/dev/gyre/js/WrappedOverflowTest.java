package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It takes a JVM of its own, in which errors have not yet been frequent. */
class WrappedOverflowTest {
    private static final String SCRIPT = """
            for (let uses = 0; uses < 31; uses++) new Error('early');
            function descend() {
              try {
                descend();
              } catch {
                throw new Error('wrapped');
              }
            }
            let outcome;
            try {
              descend();
            } catch (error) {
              outcome = error.message;
            }
            for (let uses = 0; uses < 100; uses++) new Error('late');
            `${outcome}, then ${new Error('usual').message}`""";

    @Test
    void errorsMayBecomeFrequentWhereTheStackEnds(@TempDir Path scratch) throws Exception {
        assertThat(ChildJvm.outputOf(ChildJvm.of(List.of(), Child.class), scratch))
                .contains("wrapped, then usual");
    }

    static final class Child {
        public static void main(String[] arguments) {
            try (JsRuntime runtime = JsRuntime.builder().start()) {
                System.out.println(runtime.evaluate(SCRIPT, String.class).join());
            }
        }
    }
}
