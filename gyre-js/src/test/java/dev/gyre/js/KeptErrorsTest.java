package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An error that a script keeps does not keep what the calls on its stack were working on. */
class KeptErrorsTest {
    /** A line on standard error collects garbage. */
    private static final String SCRIPT = """
            const watched = [];
            function watch(value) {
              watched.push(new WeakRef(value));
              return value;
            }
            class Refusal extends Error {}
            function fail(Kind, argument) {
              const variable = watch({});
              return new Kind(`${variable} ${argument}`);
            }
            for (let uses = 0; uses < 200; uses++) fail(uses % 2 ? Error : Refusal);
            watched.length = 0;
            const errors = [fail(Error, watch({})), fail(Refusal, watch({}))];
            let rounds = 0;
            setTimeout(function check() {
              console.error('collect');
              const kept = watched.filter((each) => each.deref()).length;
              if (kept > 0 && ++rounds < 5) return void setTimeout(check);
              console.log(kept, errors.every((error) => error.stack.includes('at fail')));
            });
            """;

    @Test
    void argumentsAndVariablesAreLetGo(@TempDir Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("main.js"), SCRIPT);
        assertThat(CollectingRun.outputOf(builder -> builder.runFile(file.toString())))
                .isEqualTo("0 true\n");
    }
}
