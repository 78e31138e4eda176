package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@code *.test.cjs} and {@code *.test.mjs} under {@code src/test/js} in a runtime of its own, in an empty
 * directory, and those of timers on virtual time. {@code -Dscripts=TEXT} keeps those whose path holds the text.
 */
class ScriptsTest {
    private static final Path ROOT = Path.of("src/test/js");

    static List<Path> scripts() throws IOException {
        String wanted = System.getProperty("scripts", "");
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.map(ROOT::relativize)
                    .filter(file -> file.toString().matches(".*\\.test\\.[cm]js"))
                    .filter(file -> file.toString().contains(wanted))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scripts")
    void passes(Path script, @TempDir Path scratch) {
        Path file = ROOT.resolve(script).toAbsolutePath();
        ScriptRun run =
                script.startsWith("timers") ? ScriptRun.onVirtualTime(scratch, file) : ScriptRun.ofFile(scratch, file);
        assertThat(run.status()).as(script + "\n" + run.out() + run.err()).isZero();
        assertThat(run.out()).as(script.toString()).containsPattern("(?m)^[1-9]\\d* ok$");
    }
}
