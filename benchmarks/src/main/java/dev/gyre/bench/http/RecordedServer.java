package dev.gyre.bench.http;

import dev.gyre.EventLoop;
import dev.gyre.inspect.trace.Recorder;
import dev.gyre.io.http.HttpServer;
import dev.gyre.io.http.Response;
import java.time.Duration;

/** A server whose recorder is {@code never} attached, {@code always} attached, or {@code detached} after some load. */
public final class RecordedServer {
    private static final Duration BEFORE_DETACHING = Duration.ofSeconds(2);

    private RecordedServer() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) {
        EventLoop.run(loop -> {
            switch (args[0]) {
                case "never" -> {}
                case "always" -> new Recorder().attach(loop);
                case "detached" -> loop.setTimeout(new Recorder().attach(loop), BEFORE_DETACHING);
                default -> throw new IllegalArgumentException("No such mode: " + args[0]);
            }
            HttpServer.listen(
                            loop,
                            "127.0.0.1",
                            0,
                            request -> loop.resolved(Response.of(200)
                                    .header("Content-Type", "text/plain")
                                    .body(Payload.GREETING)))
                    .thenAccept(server -> System.out.println(server.port()));
        });
    }
}
