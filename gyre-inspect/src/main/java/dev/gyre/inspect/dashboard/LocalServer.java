package dev.gyre.inspect.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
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
import java.util.function.Function;
import java.util.regex.Pattern;

/** Serves text to this machine only, from threads of its own that do not keep the JVM alive. */
final class LocalServer implements AutoCloseable {
    static final ThreadFactory DAEMONS = work -> {
        Thread thread = new Thread(work, "gyre-dashboard");
        thread.setDaemon(true);
        return thread;
    };

    /** A web page whose own name has been pointed at loopback sends that name. A tunnel may change the port. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";
    private static final String POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
            + " img-src data:; connect-src 'self'; frame-ancestors 'none'";

    record Route(String contentType, Function<URI, String> body) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(DAEMONS);

    /** Takes the port at once, and answers from {@link #start} on. */
    LocalServer(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    }

    void start(Map<String, Route> routes) {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, routes);
            }
        });
        // The server's thread is a daemon only if the one that starts it is.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    URI uri() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    private static void answer(HttpExchange exchange, Map<String, Route> routes) throws IOException {
        List<String> hosts = exchange.getRequestHeaders().get("Host");
        Route route = routes.get(exchange.getRequestURI().getPath());
        if (hosts == null
                || hosts.size() != 1
                || !LOCAL_HOST.matcher(hosts.get(0)).matches()) {
            send(exchange, 403, PLAIN_TEXT, "The Host header must name localhost or 127.0.0.1.\n");
        } else if (route == null) {
            send(exchange, 404, PLAIN_TEXT, "The page is at /, and Prometheus's endpoint at /metrics.\n");
        } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            send(exchange, 405, PLAIN_TEXT, "Only GET and HEAD are served.\n");
        } else {
            send(exchange, 200, route.contentType, route.body.apply(exchange.getRequestURI()));
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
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
