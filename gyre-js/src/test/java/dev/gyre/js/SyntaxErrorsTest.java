package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.mjs | 2 | export const a = 1;\\nexport const f = () => { oops( };
            a.cjs | 2 | exports.a = 1;\\nexports.f = () => { oops( };
            a.js  | 1 | export const f = () => { oops( };
            a.js  | 1 | with (Math) exports.f = () => { oops( };
            """)
    void javaIsToldTheMistakeAndItsLine(String name, int line, String code) throws IOException {
        Files.writeString(folder.resolve(name), code.translateEscapes());
        try (JsRuntime js =
                JsRuntime.builder().directory(folder).allowRead(folder).start()) {
            Throwable failure = catchThrowable(
                            () -> js.load("./" + name).call("f", String.class).join())
                    .getCause();

            assertThat(failure).hasMessage("SyntaxError: Unexpected token '}'");
            StackTraceElement top = Objects.requireNonNull(failure).getStackTrace()[0];
            assertThat(top.getFileName()).endsWith(name);
            assertThat(top.getLineNumber()).isEqualTo(line);
        }
    }
}
