package dev.gyre.io.http;

import static dev.gyre.io.http.Exchanges.HOST;
import static dev.gyre.io.http.Exchanges.LIMIT;
import static dev.gyre.io.http.Exchanges.bytes;
import static dev.gyre.io.http.Exchanges.raw;
import static dev.gyre.io.http.Exchanges.result;
import static dev.gyre.io.http.Exchanges.resultOnVirtualTime;
import static dev.gyre.io.http.Exchanges.url;
import static dev.gyre.io.http.Exchanges.using;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Deferred;
import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.LoadShedder;
import dev.gyre.flow.ReadStream;
import dev.gyre.io.tcp.Tcp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("FutureReturnValueIgnored")
class HttpServerTest {
    private static final String GET = "GET / HTTP/1.1\r\nHost: a\r\n";
    private static final String POST = "POST / HTTP/1.1\r\nHost: a\r\n";
    private static final String CLOSE = "Connection: close\r\n";
    private static final String KEPT = "Connection: keep-alive\r\nKeep-Alive: timeout=5\r\n";
    private static final String OK = "HTTP/1.1 200 OK\r\n";

    private final List<Throwable> reported = new ArrayList<>();

    @Test
    void answersPipelinedRequestsInOrder() {
        String requests =
                "GET /slow HTTP/1.1\r\nHost: a\r\n\r\nHEAD /head HTTP/1.1\r\nHost: a\r\n\r\n" + GET + CLOSE + "\r\n";
        assertThat(exchange(
                        requests,
                        (loop, request) -> loop.delay(
                                        Duration.ofMillis(request.path().length()))
                                .then(elapsed -> Response.of(200).body(request.path()))))
                .isEqualTo(OK + KEPT + "Content-Length: 5\r\n\r\n/slow" + OK + KEPT + "Content-Length: 5\r\n\r\n" + OK
                        + CLOSE + "Content-Length: 1\r\n\r\n/");
    }

    @Test
    void skipsABodyThatNobodyReads() {
        String requests = POST + "Content-Length: 1000000\r\n\r\n" + "x".repeat(1_000_000) + GET + CLOSE + "\r\n";
        assertThat(exchange(requests, (loop, request) -> loop.resolved(Response.of(204))))
                .isEqualTo("HTTP/1.1 204 No Content\r\n" + KEPT + "\r\nHTTP/1.1 204 No Content\r\n" + CLOSE + "\r\n");
    }

    @Test
    void streamsInChunksOrUntilCloseForAnOldClient() {
        BiFunction<EventLoop, Request, Promise<Response>> handler = (loop, request) -> loop.resolved(Response.of(200)
                .body(ReadStream.of(loop, HighWaterMark.BYTES, List.of(bytes("a"), bytes(""), bytes("b".repeat(16))))));
        assertThat(exchange(GET + CLOSE + "\r\n", handler))
                .isEqualTo(OK + CLOSE + "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n10\r\n" + "b".repeat(16)
                        + "\r\n0\r\n\r\n");
        assertThat(exchange("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n", handler))
                .isEqualTo(OK + CLOSE + "\r\na" + "b".repeat(16));
    }

    @Test
    void refusesBadRequests() {
        assertThat(echo("nonsense")).isEqualTo("HTTP/1.1 400 Bad Request\r\n" + CLOSE + "\r\n");
        assertThat(echo("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 400 ");
        assertThat(echo(POST + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n"))
                .startsWith("HTTP/1.1 400 ");
        assertThat(echo(POST + "Transfer-Encoding: chunked\r\n\r\nz")).startsWith("HTTP/1.1 400 ");
        assertThat(echo(GET + "a: " + "b".repeat(500_000))).startsWith("HTTP/1.1 431 ");
        assertThat(echo(POST + "Content-Length: 11\r\nExpect: 100-continue\r\n\r\n"))
                .startsWith("HTTP/1.1 413 ");
        assertThat(echo(POST + "Transfer-Encoding: chunked\r\n\r\nb\r\n01234567890"))
                .startsWith("HTTP/1.1 413 ");
        assertThat(echo(POST + CLOSE + "Expect: more\r\n\r\n")).startsWith("HTTP/1.1 417 ");
        assertThat(reported).isEmpty();
    }

    @Test
    void saysContinueWhenTheBodyIsRead() {
        assertThat(echo(POST + CLOSE + "Content-Length: 2\r\nExpect: 100-continue\r\n\r\nab"))
                .isEqualTo("HTTP/1.1 100 Continue\r\n\r\n" + OK + CLOSE + "Content-Length: 2\r\n\r\nab");
    }

    @Test
    void timesOutSlowAndIdleClients() {
        Duration brief = Duration.ofMillis(200);
        for (String request : List.of("", GET, POST + "Content-Length: 2\r\n\r\na", GET + "\r\n")) {
            String answer = resultOnVirtualTime(loop -> using(
                    HttpServer.builder(loop)
                            .requestTimeout(brief)
                            .keepAliveTimeout(brief)
                            .listen(HOST, 0, arrived -> arrived.text(9).then(Response::text)),
                    server -> raw(loop, server.port(), request)));
            assertThat(answer).startsWith(request.endsWith("\r\n\r\n") ? OK : "HTTP/1.1 408 ");
        }
    }

    @Test
    void aFailureIsA500ThatIsReportedAndNotShown() {
        assertThat(exchange(GET + CLOSE + "\r\n", (loop, request) -> {
                    throw new IllegalStateException("secret");
                }))
                .isEqualTo("HTTP/1.1 500 Internal Server Error\r\n" + CLOSE + "Content-Length: 0\r\n\r\n");
        assertThat(exchange(
                        GET + CLOSE + "\r\n",
                        (loop, request) -> loop.resolved(Response.text("abc").header("Content-Length", "2"))))
                .startsWith("HTTP/1.1 500 ");
        assertThat(exchange(
                        GET + "\r\n",
                        (loop, request) -> loop.resolved(Response.of(200)
                                .writeBody(output -> output.write(bytes("a"))
                                        .thenAccept(written -> output.abort(new IllegalStateException("broke")))))))
                .endsWith("1\r\na\r\n");
        assertThat(reported)
                .extracting(Throwable::getMessage)
                .containsExactly("secret", "The body has 3 bytes, but its Content-Length is 2.", "broke");
    }

    @Test
    void refusesHeadersThatCouldSplitAMessage() {
        for (String[] field :
                new String[][] {{"a", "b\r\nc: d"}, {"a\n", "b"}, {"a", "\u010a"}, {"Content-Length", "-1"}}) {
            assertThatThrownBy(() -> Response.of(200).header(field[0], field[1]))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void cancelsTheHandlerWhenTheClientLeaves() {
        assertThat(Exchanges.<String>result(loop -> {
                    Deferred<String> noticed = loop.deferred();
                    return using(
                            HttpServer.listen(
                                    loop,
                                    HOST,
                                    0,
                                    request -> loop.<Response>deferred().onCancel(() -> noticed.resolve("cancelled"))),
                            server -> Tcp.connect(loop, HOST, server.port())
                                    .thenCompose(socket -> socket.output()
                                            .write(bytes(GET + "\r\n"))
                                            .andFinally(socket::close))
                                    .thenCompose(sent -> noticed));
                }))
                .isEqualTo("cancelled");
    }

    @Test
    void shedsLoadWithRetryAfter() {
        String answer = result(loop -> using(
                HttpServer.builder(loop)
                        .shedWith(
                                new LoadShedder(loop).maxQueueDepth(() -> 1, 1).retryAfter(Duration.ofMillis(1500)))
                        .listen(HOST, 0, request -> loop.resolved(Response.of(200))),
                server -> raw(loop, server.port(), GET + CLOSE + "\r\n")));
        assertThat(answer).startsWith("HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\n");
    }

    @Test
    void closeWaitsForRequestsUnderWay() {
        List<String> events = new ArrayList<>();
        String answer = resultOnVirtualTime(loop -> {
            Deferred<Boolean> arrived = loop.deferred();
            Deferred<Response> response = loop.deferred();
            return HttpServer.listen(loop, HOST, 0, request -> {
                        arrived.resolve(true);
                        return response;
                    })
                    .thenCompose(server -> {
                        arrived.thenAccept(yes -> {
                            server.close().then(closed -> events.add("closed"));
                            loop.setTimeout(
                                    () -> events.add("answered " + response.resolve(Response.of(200))),
                                    Duration.ofMillis(20));
                        });
                        return raw(loop, server.port(), GET + "\r\n");
                    });
        });
        assertThat(answer).isEqualTo(OK + CLOSE + "Content-Length: 0\r\n\r\n");
        assertThat(events).containsExactly("answered true", "closed");
    }

    @Test
    void aCloseThatTimesOutCutsRequestsOff() {
        assertThatThrownBy(() -> resultOnVirtualTime(loop -> {
                    Deferred<Boolean> arrived = loop.deferred();
                    return HttpServer.listen(loop, HOST, 0, request -> {
                                arrived.resolve(true);
                                return loop.deferred();
                            })
                            .thenCompose(server -> {
                                raw(loop, server.port(), GET + "\r\n");
                                return arrived.thenCompose(yes -> server.close()
                                        .timeout(Duration.ofMillis(10))
                                        .then(closed -> true));
                            });
                }))
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void aClientThatDoesNotReadStopsItsPipeline() {
        byte[] large = new byte[1 << 20];
        int[] handled = {0};
        result(loop -> using(
                HttpServer.listen(loop, HOST, 0, request -> {
                    handled[0]++;
                    return loop.resolved(Response.of(200).body(large));
                }),
                server -> Tcp.connect(loop, HOST, server.port()).thenCompose(socket -> {
                    socket.output().write(bytes((GET + "\r\n").repeat(1000)));
                    return socket.input()
                            .read()
                            // Other clients are served meanwhile.
                            .thenCompose(first -> HttpClient.create(loop).get(url(server)))
                            .thenCompose(other -> other.bytes(LIMIT))
                            .andFinally(socket::close);
                })));
        assertThat(handled[0]).isBetween(2, 100);
    }

    private String echo(String request) {
        return exchange(request, (loop, arrived) -> arrived.bytes(10).then(Response.of(200)::body));
    }

    private String exchange(String request, BiFunction<EventLoop, Request, Promise<Response>> handler) {
        return result(loop -> using(
                HttpServer.builder(loop)
                        .onError((failed, error) -> reported.add(error))
                        .listen(HOST, 0, arrived -> handler.apply(loop, arrived)),
                server -> raw(loop, server.port(), request)));
    }
}
