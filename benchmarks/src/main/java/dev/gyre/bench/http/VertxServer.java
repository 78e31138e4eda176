package dev.gyre.bench.http;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;

/** One event loop, on epoll where there is one. Unlike Gyre, it sends no {@code Date} and no keep-alive headers. */
public final class VertxServer {
    private static final Buffer BLOCK = Buffer.buffer(Payload.block());

    private VertxServer() {}

    public static void main(String[] args) {
        Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true))
                .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
                .requestHandler(VertxServer::answer)
                .listen(0, "127.0.0.1")
                .onSuccess(server -> System.out.println(server.actualPort()));
    }

    private static void answer(HttpServerRequest request) {
        switch (request.uri()) {
            case "/echo" ->
                request.body().onSuccess(json -> ok(request, "application/json").end(new JsonObject(json).encode()));
            case "/stream" -> pump(ok(request, "application/octet-stream").setChunked(true), Payload.BLOCKS);
            default -> ok(request, "text/plain").end(Payload.GREETING);
        }
    }

    private static HttpServerResponse ok(HttpServerRequest request, String type) {
        return request.response().putHeader(HttpHeaders.CONTENT_TYPE, type);
    }

    private static void pump(HttpServerResponse response, int blocks) {
        for (int left = blocks; left > 0; left--) {
            if (response.writeQueueFull()) {
                int rest = left;
                response.drainHandler(drained -> pump(response.drainHandler(null), rest));
                return;
            }
            response.write(BLOCK);
        }
        response.end();
    }
}
