package dev.gyre.bench.http;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.ReadStream;
import dev.gyre.io.http.HttpServer;
import dev.gyre.io.http.Request;
import dev.gyre.io.http.Response;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/** It borrows Vert.x's JSON codec, so that the two servers differ only in their HTTP. */
public final class GyreServer {
    private static final List<ByteBuffer> BLOCKS =
            Collections.nCopies(Payload.BLOCKS, ByteBuffer.wrap(Payload.block()));

    private GyreServer() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) {
        EventLoop.run(loop -> HttpServer.listen(loop, "127.0.0.1", 0, request -> answer(loop, request))
                .thenAccept(server -> System.out.println(server.port())));
    }

    private static Promise<Response> answer(EventLoop loop, Request request) {
        return switch (request.target()) {
            case "/echo" ->
                request.bytes(1 << 20)
                        .then(json -> ok("application/json").body(new JsonObject(Buffer.buffer(json)).encode()));
            case "/stream" ->
                loop.resolved(ok("application/octet-stream").body(ReadStream.of(loop, HighWaterMark.BYTES, BLOCKS)));
            default -> loop.resolved(ok("text/plain").body(Payload.GREETING));
        };
    }

    private static Response ok(String type) {
        return Response.of(200).header("Content-Type", type);
    }
}
