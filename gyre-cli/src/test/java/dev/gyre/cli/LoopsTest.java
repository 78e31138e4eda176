package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code gyre run --loops}, in a process of its own so that it can be sent signals. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LoopsTest {
    /** It answers only once it has stopped listening, and never answers {@code /stuck}. */
    private static final String SERVER = """
            const server = require('http').createServer((request, response) => {
              console.log('asked');
              if (request.url === '/stuck') return;
              setInterval(() => server.listening || response.end(`loop ${process.env.GYRE_LOOP}`), 5);
            }).listen(0, '127.0.0.1', () => console.log(server.address().port));
            """;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    private Process gyre(String... arguments) throws IOException {
        Process process = new ProcessBuilder(Command.gyre("run", arguments))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        started.add(process);
        return process;
    }

    private String script(String source) throws IOException {
        return Files.writeString(folder.resolve("main.cjs"), source).toString();
    }

    private static Socket ask(String port, String path) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    private static String rest(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void bothLoopsServeOnePortAndFinishTheirRequestsAfterASignal() throws Exception {
        Process process = gyre("--loops", "2", script(SERVER));
        BufferedReader out = process.inputReader(UTF_8);
        String port = out.readLine();
        assertThat(out.readLine()).isEqualTo(port);
        Socket first = ask(port, "/");
        Socket second = ask(port, "/");
        assertThat(out.lines().limit(2)).containsExactly("asked", "asked");

        process.toHandle().destroy();

        assertThat(rest(first) + rest(second)).contains("loop 0", "loop 1");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void theDeadlineCutsOffARequest() throws Exception {
        Process process = gyre("--loops", "1", "--shutdown-deadline", "50", script(SERVER));
        BufferedReader out = process.inputReader(UTF_8);
        Socket stuck = ask(out.readLine(), "/stuck");
        assertThat(out.readLine()).isEqualTo("asked");

        process.toHandle().destroy();

        assertThat(rest(stuck)).isEmpty();
        assertThat(process.waitFor()).isOne();
    }

    @Test
    void aLoopThatFailsEndsTheOthersAndGivesTheStatus() throws Exception {
        String source = "if (process.env.GYRE_LOOP === '1') process.exit(5); setInterval(() => {}, 1000);";
        assertThat(gyre("--loops", "2", script(source)).waitFor()).isEqualTo(5);
    }

    @Test
    void theHealthCheckExamplePassesItsTest() throws Exception {
        Process process =
                gyre(Command.ROOT.resolve("examples/health-check/test.mjs").toString());
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("ok");
        assertThat(process.waitFor()).isZero();
    }
}
