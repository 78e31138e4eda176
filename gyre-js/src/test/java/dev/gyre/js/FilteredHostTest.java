package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A connection takes the name that a certificate must have from its request's first header. */
class FilteredHostTest {
    private static final String SCRIPT = """
            (async () => {
              const http = process.getBuiltinModule('node:http');
              const server = http.createServer((request, response) => response.end(request.rawHeaders[0]));
              await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
              const response = await fetch(`http://127.0.0.1:${server.address().port}`, { headers: { 1: 'other.test' } });
              return response.text().finally(() => server.close());
            })()""";

    @Test
    void hostComesBeforeAHeaderWhoseNameIsANumber() {
        try (JsRuntime runtime =
                JsRuntime.builder().allowAll().onFetch(request -> request).start()) {
            assertThat(runtime.evaluate(SCRIPT, String.class)
                            .orTimeout(90, TimeUnit.SECONDS)
                            .join())
                    .isEqualTo("host");
        }
    }
}
