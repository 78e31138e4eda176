package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.JsRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page whose code was written for Node is told what to do next. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PageHintsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.js  | require('fs')    | A page has no require. Use import
            a.js  | process.env      | A page has no process. If this
            a.mjs | import 'node:fs' | A page has none of Node's modules
            """)
    void aHintFollowsTheError(String name, String code, String hint, @TempDir Path folder) throws IOException {
        String file = Files.writeString(folder.resolve(name), code).toString();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (JsRuntime runtime = ThisProcess.runtimeBuilder(List.of(file))
                .stdio(InputStream.nullInputStream(), printed, printed)
                .runPage(file, List.of())) {
            runtime.exited().join();
        }
        assertThat(printed.toString(UTF_8)).contains("Hint: " + hint).doesNotContain("Generator.next");
    }
}
