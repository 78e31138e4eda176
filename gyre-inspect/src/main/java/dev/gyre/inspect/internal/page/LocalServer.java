package dev.gyre.inspect.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gyre.internal.LocalHost;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Serves text to this machine only, from threads of its own that do not keep the JVM alive. */
public final class LocalServer implements AutoCloseable {
    public static final ThreadFactory DAEMONS = work -> {
        Thread thread = new Thread(work, "gyre-dashboard");
        thread.setDaemon(true);
        return thread;
    };

    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";
    private static final String POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
            + " img-src data:; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'";

    private static final int MAX_POSTED_BYTES = 256 << 10;

    /** A handler's {@link IllegalArgumentException} is the client's fault, and its message is the answer. */
    public record Route(String contentType, boolean takesPosts, BiFunction<URI, String, String> handler) {
        public Route(String contentType, Function<URI, String> body) {
            this(contentType, false, (uri, unused) -> body.apply(uri));
        }

        /** Takes JSON and answers with JSON, and only for this server's own pages. */
        public static Route posted(Function<String, String> answer) {
            return new Route("application/json", true, (unused, json) -> answer.apply(json));
        }
    }

    private final String whenNotFound;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(DAEMONS);

    /** Takes the port at once, and answers from {@link #start} on. */
    public LocalServer(int port, String whenNotFound) throws IOException {
        this.whenNotFound = whenNotFound;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    }

    public void start(Map<String, Route> routes) {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, routes);
            }
        });
        // The server's thread is a daemon only if the one that starts it is.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    public URI uri() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    private void answer(HttpExchange exchange, Map<String, Route> routes) throws IOException {
        List<String> hosts = exchange.getRequestHeaders().get("Host");
        Route route = routes.get(exchange.getRequestURI().getPath());
        List<String> methods = route != null && route.takesPosts ? List.of("POST") : List.of("GET", "HEAD");
        if (hosts == null || hosts.size() != 1 || !LocalHost.isNamedBy(hosts.get(0))) {
            send(exchange, 403, PLAIN_TEXT, "The Host header must name localhost or 127.0.0.1.\n");
        } else if (route == null) {
            send(exchange, 404, PLAIN_TEXT, whenNotFound + "\n");
        } else if (!methods.contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", String.join(", ", methods));
            send(exchange, 405, PLAIN_TEXT, "This path takes only " + String.join(" and ", methods) + ".\n");
        } else if (route.takesPosts
                && !("http://" + hosts.get(0))
                        .equals(exchange.getRequestHeaders().getFirst("Origin"))) {
            send(exchange, 403, PLAIN_TEXT, "Only this server's own page may post.\n");
        } else {
            serve(exchange, route);
        }
    }

    private static void serve(HttpExchange exchange, Route route) throws IOException {
        byte[] posted = exchange.getRequestBody().readNBytes(MAX_POSTED_BYTES + 1);
        if (posted.length > MAX_POSTED_BYTES) {
            send(exchange, 413, PLAIN_TEXT, "A request may have at most " + (MAX_POSTED_BYTES >> 10) + " KiB.\n");
            return;
        }
        try {
            send(
                    exchange,
                    200,
                    route.contentType,
                    route.handler.apply(exchange.getRequestURI(), new String(posted, UTF_8)));
        } catch (IllegalArgumentException refused) {
            send(exchange, 400, PLAIN_TEXT, refused.getMessage() + "\n");
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
        exchange.getResponseHeaders().set("Referrer-Policy", "same-origin");
        byte[] body = text.getBytes(UTF_8);
        boolean isHead = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, isHead ? -1 : body.length);
        if (!isHead) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
