package dev.gyre.io.parallel;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.io.http.HttpServer;
import dev.gyre.io.http.Response;
import dev.gyre.parallel.LoopGroup;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GroupServerTest {
    private final LoopGroup group = LoopGroup.start(2);
    private final Semaphore arrived = new Semaphore(0);
    private final CompletableFuture<Boolean> mayAnswer = new CompletableFuture<>();

    @AfterEach
    void closeGroup() {
        group.close();
    }

    private GroupServer start(int port) {
        return GroupServer.start(
                        group,
                        loop -> HttpServer.listen(loop, "127.0.0.1", port, request -> {
                            arrived.release();
                            return loop.from(mayAnswer.copy())
                                    .then(ready ->
                                            Response.text(Thread.currentThread().getName()));
                        }),
                        HttpServer::close)
                .join();
    }

    private Socket ask(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: test\r\n\r\n".getBytes(US_ASCII));
        arrived.acquireUninterruptibly();
        return socket;
    }

    private static String rest(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }

    @Test
    void everyLoopServesOnePortAndFinishesItsRequestsOnShutdown() throws IOException {
        GroupServer server = start(0);
        try (Socket first = ask(server.port());
                Socket second = ask(server.port())) {
            CompletableFuture<Boolean> shutdown = server.shutdown(Duration.ofMinutes(1));
            group.onEach(loop -> loop.resolved(true)).join();
            assertThatThrownBy(() -> ask(server.port())).isInstanceOf(ConnectException.class);
            assertThat(shutdown).isNotDone();
            mayAnswer.complete(true);
            assertThat(rest(first) + rest(second)).contains("gyre-loop-0", "gyre-loop-1");
            first.shutdownOutput();
            second.shutdownOutput();
            assertThat(shutdown.join()).isTrue();
        }
    }

    @Test
    void theDeadlineClosesWhatIsLeft() throws IOException {
        GroupServer server = start(0);
        try (Socket stuck = ask(server.port())) {
            assertThat(server.shutdown(Duration.ofMillis(10)).join()).isFalse();
            assertThat(rest(stuck)).isEmpty();
        }
    }

    @Test
    void aPortInUseFailsTheStart() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start(taken.getLocalPort())).hasMessageContaining("EADDRINUSE");
        }
    }
}
