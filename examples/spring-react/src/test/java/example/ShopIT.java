package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Starts the packaged application as examples/spring-react/README.md does, and calls it over HTTP. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShopIT {
    private static final boolean CAN_COMPILE = Runtime.version().feature() == 25;

    private static Process service;
    private static BufferedReader log;
    private static int port;

    @BeforeAll
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    static void start() throws IOException {
        ProcessBuilder script =
                new ProcessBuilder("target/dist/bin/spring-react", "--server.port=0", "--server.address=127.0.0.1");
        script.environment().put("GYRE_JAVA_HOME", System.getProperty("java.home"));
        if (CAN_COMPILE) {
            // A compiler that loads but does not work would otherwise go unnoticed.
            script.environment().put("JAVA_OPTS", "-Dpolyglot.engine.CompilationFailureAction=ExitVM");
        }
        service = script.redirectErrorStream(true).start();
        log = service.inputReader(UTF_8);
        port = Integer.parseInt(awaitLog("started on port").replaceAll(".*port (\\d+).*", "$1"));
    }

    @AfterAll
    static void stop() {
        service.destroyForcibly();
    }

    private static String awaitLog(String text) throws IOException {
        StringBuilder earlier = new StringBuilder();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.contains(text)) {
                return line;
            }
            earlier.append(line).append('\n');
        }
        throw new AssertionError("The service ended without logging \"" + text + "\":\n" + earlier);
    }

    private static String get(String path) throws IOException {
        try (InputStream body =
                URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    @Test
    void theCompilerIsOnWhereTheJdkAllows() throws IOException {
        assertThat(get("/mode")).isEqualTo(CAN_COMPILE ? "compiled" : "interpreted");
    }

    @Test
    void aPageHasItsProductsAndAVisitorsNameStaysText() throws IOException {
        assertThat(get("/shop/%3Cb%3EAda")).containsSubsequence("<!DOCTYPE html>", "Hello, &lt;b&gt;Ada", "Café: 3.20");
    }

    @Test
    void theShellComesFirstAndRenderingStopsWhenTheClientLeaves() throws IOException {
        try (Socket client = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.getOutputStream()
                    .write("GET /shop/Eve?searchMillis=3600000 HTTP/1.1\r\nHost: shop\r\n\r\n".getBytes(UTF_8));
            BufferedReader reply = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            assertThat(reply.lines()
                            .filter(line -> line.contains("Hello, Eve"))
                            .findFirst()
                            .orElseThrow())
                    .contains("Looking for products");
        }
        assertThat(awaitLog("Stopped rendering")).contains("Eve");
    }
}
