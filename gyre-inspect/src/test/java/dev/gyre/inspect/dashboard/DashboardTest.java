package dev.gyre.inspect.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DashboardTest {
    private static Dashboard dashboard;

    @BeforeAll
    static void serve() throws IOException {
        dashboard = Dashboard.serve("test", 0);
    }

    @AfterAll
    static void close() {
        dashboard.close();
    }

    private static String ask(String request, String host) {
        try (Socket socket =
                new Socket(dashboard.uri().getHost(), dashboard.uri().getPort())) {
            socket.setSoTimeout(30_000);
            String header = host == null ? "" : "Host: " + host + "\r\n";
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + header + "Connection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "GET /, localhost:8080, 200",
        "HEAD /metrics, 127.0.0.1, 200",
        "GET /state?after=x, [::1]:1, 200",
        "GET /, site.example, 403",
        "GET /metrics, localhost.example, 403",
        "GET /state, 127.0.0.1.example:80, 403",
        "GET /other, localhost, 404",
        "POST /metrics, localhost, 405"
    })
    void answersOnlyReadsThatNameThisMachine(String request, String host, int status) {
        assertThat(ask(request, host)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void refusesARequestWithNoHost() {
        assertThat(ask("GET /metrics", null)).matches("(?s)HTTP/1.1 40[03] .*");
    }

    @Test
    void answersWhileTheLoopWaitsForTheAnswer() {
        EventLoop.run(loop -> {
            dashboard.measure(loop);
            loop.setImmediate(() -> assertThat(ask("GET /metrics", "localhost"))
                    .contains("gyre_task_duration_seconds_count{loop=\"0\"} 1\n", "process_cpu_seconds_total"));
        });
    }

    @Test
    void itsThreadsDoNotKeepTheJvmAlive() {
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().matches("gyre-dashboard|HTTP-Dispatcher"))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);
    }
}
