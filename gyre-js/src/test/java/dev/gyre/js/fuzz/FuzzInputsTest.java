package dev.gyre.js.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays each target's seeds and past findings, which are the lines of its file, percent-encoded. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzInputsTest {
    private static ScriptTargets scripts;

    @BeforeAll
    static void open(@TempDir Path scratch) {
        scripts = new ScriptTargets(scratch);
    }

    @AfterAll
    static void close() {
        scripts.close();
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void holds(Path file) throws IOException {
        Fuzz.Target target = Fuzz.named(file.getFileName().toString().replace(".txt", ""), scripts);
        for (String line : Files.readAllLines(file)) {
            byte[] input =
                    URLDecoder.decode(line.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
            assertThatCode(() -> target.check(input)).as(line).doesNotThrowAnyException();
        }
    }
}
