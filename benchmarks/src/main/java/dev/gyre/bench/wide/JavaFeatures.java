package dev.gyre.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.AsyncLocal;
import dev.gyre.Deferred;
import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.Promises;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.ReadStream;
import dev.gyre.io.compress.Compression;
import dev.gyre.io.compress.Format;
import dev.gyre.io.crypto.HashAlgorithm;
import dev.gyre.io.fs.AsyncFiles;
import dev.gyre.io.http.HttpClient;
import dev.gyre.io.http.HttpServer;
import dev.gyre.io.http.Request;
import dev.gyre.io.http.Response;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The features that have a Java API, each doing the work of the script of its name. */
final class JavaFeatures {
    interface Round {
        Promise<?> run();
    }

    private final EventLoop loop;
    private final AsyncLocal<Integer> request = new AsyncLocal<>();

    JavaFeatures(EventLoop loop) {
        this.loop = loop;
    }

    Round round(String feature, int scale) {
        return switch (feature) {
            case "async-local" -> () -> all(100 * scale, id -> request.call(id, () -> handle(id)));
            case "node-streams" -> streams(Customer.list(500 * scale));
            case "fs" -> files(20 * scale);
            case "zlib" -> zlib(Json.encode(Customer.list(500 * scale)).getBytes(UTF_8));
            case "hashes" ->
                hashes(Customer.list(100 * scale).stream().map(Json::encode).toList());
            case "fetch" -> fetch(5 * scale);
            default -> throw new IllegalArgumentException("No Java API for " + feature);
        };
    }

    private Promise<?> handle(int id) {
        List<Consumer<Runnable>> ways = List.of(loop::queueMicrotask, loop::nextTick, loop::setImmediate);
        return inTurn(ways.size(), way -> {
            Deferred<Integer> deferred = loop.deferred();
            ways.get(way).accept(() -> deferred.resolve(id));
            return deferred.thenAccept(same -> check(request.get(), same));
        });
    }

    private Round streams(List<Customer> all) {
        int expected = all.stream().mapToInt(each -> each.name().length() + 1).sum();
        return () -> {
            var lines = new Stage<Customer>(loop, each -> ByteBuffer.wrap((each.name() + "\n").getBytes(UTF_8)));
            var same = new Stage<ByteBuffer>(loop, bytes -> bytes);
            int[] size = {0};
            return Promises.all(
                            loop,
                            List.of(
                                    lines.takeFrom(ReadStream.of(loop, HighWaterMark.items(16), all)),
                                    same.takeFrom(lines.output),
                                    same.output.forEach(bytes -> size[0] += bytes.remaining())))
                    .thenAccept(done -> check(size[0], expected));
        };
    }

    private Round files(int count) {
        AsyncFiles files = new AsyncFiles(loop);
        String text = "x".repeat(4096);
        Path folder = Path.of(Objects.requireNonNull(System.getenv("TMPDIR")), "java-" + count);
        IntFunction<Path> file = index -> folder.resolve(index + ".txt");
        Promise<?> made = files.createDirectories(folder);
        return () -> made.thenCompose(ready -> inTurn(count, index -> files.writeString(file.apply(index), text)))
                .thenCompose(written -> files.list(folder))
                .thenAccept(names -> check(names.size(), count))
                .thenCompose(listed -> inTurn(
                        count,
                        index -> files.stat(file.apply(index))
                                .thenCompose(stat -> files.readString(file.apply(index))
                                        .thenAccept(read -> check((long) read.length(), stat.size())))
                                .thenCompose(read -> files.delete(file.apply(index)))));
    }

    private Round zlib(byte[] bytes) {
        return () -> Compression.compress(loop, Format.GZIP, bytes)
                .thenCompose(packed -> Compression.decompress(loop, Format.GZIP, packed, bytes.length))
                .thenAccept(unpacked -> check(unpacked.length, bytes.length));
    }

    private Round hashes(List<String> texts) {
        byte[] whole = String.join(",", texts).getBytes(UTF_8);
        return () -> {
            for (String text : texts) {
                byte[] hash = HashAlgorithm.SHA256.newDigest().digest(text.getBytes(UTF_8));
                byte[] hmac =
                        HashAlgorithm.SHA256.newHmac("secret".getBytes(UTF_8)).digest(text.getBytes(UTF_8));
                check(HexFormat.of().formatHex(hash).length(), 64);
                check(
                        Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString(hmac)
                                .length(),
                        43);
            }
            check(HashAlgorithm.SHA256.newDigest().digest(whole).length, 32);
            return loop.resolved(true);
        };
    }

    private Round fetch(int each) {
        String body = Json.encode(Customer.list(5));
        HttpClient client = HttpClient.create(loop);
        var server = HttpServer.listen(loop, "127.0.0.1", 0, asked -> loop.resolved(Response.text(body)));
        return () -> server.thenCompose(listening -> all(
                4,
                caller -> inTurn(
                        each,
                        index -> client.send(Request.of("GET", "http://127.0.0.1:" + listening.port() + "/customers"))
                                .thenCompose(response -> response.text(1 << 20))
                                .thenAccept(text -> check(new JsonArray(text).size(), 5)))));
    }

    private Promise<?> all(int count, IntFunction<Promise<?>> start) {
        return Promises.all(loop, IntStream.range(0, count).mapToObj(start).toList());
    }

    private Promise<?> inTurn(int count, IntFunction<Promise<?>> step) {
        Promise<?> last = step.apply(0);
        for (int index = 1; index < count; index++) {
            int next = index;
            last = last.thenCompose(done -> step.apply(next));
        }
        return last;
    }

    static void check(@Nullable Object actual, Object wanted) {
        if (!wanted.equals(actual)) {
            throw new AssertionError("Expected " + wanted + ", but got " + actual);
        }
    }
}
