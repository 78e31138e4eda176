package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each pattern under examples/ is in the index, and prints what its closing comment says. */
class ExamplesTest {
    private static final Path EXAMPLES = Command.ROOT.resolve("examples");
    private static final String PRINTS = "\n// Prints:\n";

    static List<Path> patterns() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES.resolve("patterns"))) {
            return files.map(EXAMPLES::relativize).sorted().toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("patterns")
    void printsWhatItSays(Path pattern) throws Exception {
        assertThat(EXAMPLES.resolve("README.md")).content(UTF_8).contains("(" + pattern + ")");
        Path file = EXAMPLES.resolve(pattern);
        String source = Files.readString(file);
        assertThat(source).contains(PRINTS);
        String expected = source.split(PRINTS, 2)[1].replaceAll("(?m)^// ", "");

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        RuntimeBuilder builder = JsRuntime.builder().allowAll().stdio(InputStream.nullInputStream(), printed, printed);
        String name = file.toString();
        try (JsRuntime runtime =
                name.endsWith(".browser.js") ? builder.runPage(name, List.of()) : builder.runFile(name)) {
            // Less than the minute that timeout-and-cancel would last if its work went on.
            int status = runtime.exited().get(50, TimeUnit.SECONDS);
            assertThat(printed.toString(UTF_8)).isEqualTo(expected);
            assertThat(status).isZero();
        }
    }
}
