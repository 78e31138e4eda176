package dev.gyre.io.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.EventLoop;
import dev.gyre.LoopBuilder;
import dev.gyre.Promise;
import dev.gyre.flow.ReadStream;
import dev.gyre.io.tcp.Tcp;
import dev.gyre.io.tcp.TcpSocket;
import dev.gyre.time.VirtualClock;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What the server's and the client's tests share. */
final class Exchanges {
    static final String HOST = "127.0.0.1";
    static final int LIMIT = 1 << 24;

    private Exchanges() {}

    /** Runs a loop to its end, which it must reach by itself, and gives the promise's outcome. */
    static <T> T result(Function<EventLoop, Promise<T>> program) {
        return result(EventLoop.builder(), program);
    }

    /** For a test of a timeout, which then takes no time. */
    static <T> T resultOnVirtualTime(Function<EventLoop, Promise<T>> program) {
        return result(EventLoop.builder().clock(new VirtualClock()), program);
    }

    private static <T> T result(LoopBuilder settings, Function<EventLoop, Promise<T>> program) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        settings.run(loop -> {
            var unused = program.apply(loop)
                    .handle((value, error) ->
                            error == null ? outcome.complete(value) : outcome.completeExceptionally(error));
        });
        outcome.completeExceptionally(new AssertionError("The loop ended first."));
        return outcome.join();
    }

    /** Closes the server once it has been used. */
    static <T> Promise<T> using(Promise<HttpServer> listening, Function<HttpServer, Promise<T>> use) {
        return listening.thenCompose(server -> use.apply(server).andFinally(server::close));
    }

    static String url(HttpServer server) {
        return "http://" + HOST + ":" + server.port();
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    /** Sends text, and gives all that comes back before the server closes, less its dates. */
    static Promise<String> raw(EventLoop loop, int port, String text) {
        return Tcp.connect(loop, HOST, port).thenCompose(socket -> {
            var unused = socket.output().write(bytes(text)).catching(refused -> null);
            return rest(socket);
        });
    }

    static Promise<String> rest(TcpSocket socket) {
        return ReadStream.readAllBytes(socket.input(), LIMIT)
                .andFinally(socket::close)
                .then(all -> new String(all, ISO_8859_1).replaceAll("Date: .*\r\n", ""));
    }
}
