package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Custom elements, shadow trees, traversal, ranges, events and XML. Each {@code .out} is what Chromium logged. */
class DomPagesTest {
    @ParameterizedTest
    @ValueSource(strings = {"components", "details", "observers", "styles", "traversal"})
    void logsAsChromiumDid(String name) throws IOException, URISyntaxException {
        Path page = Path.of(Objects.requireNonNull(getClass().getResource("/pages/" + name + ".html"))
                .toURI());
        String recorded = Files.readString(page.resolveSibling(name + ".out"));
        assertThat(PagesTest.run(page)).isEqualTo(new ScriptRun(0, recorded, ""));
    }
}
