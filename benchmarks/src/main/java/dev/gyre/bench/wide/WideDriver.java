package dev.gyre.bench.wide;

import dev.gyre.EventLoop;
import dev.gyre.bench.BareGraalJs;
import dev.gyre.js.JsModule;
import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.graalvm.polyglot.Value;

/**
 * Does what {@code driver.mjs} does. Its arguments are {@code Java}, or else a script after {@code embedding},
 * {@code ownEngine} or {@code bare}.
 */
public final class WideDriver {
    private WideDriver() {}

    public static void main(String[] args) throws IOException {
        var round = switch (args[0]) {
            case "embedding" -> embeddedRounds(JsRuntime.builder(), Path.of(args[1]));
            case "ownEngine" -> embeddedRounds(JsRuntime.builder().ownEngine(), Path.of(args[1]));
            case "bare" -> bareRounds(args[1]);
            default -> javaRounds();
        };
        var orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            String[] order = line.split(" ", -1);
            long start = System.nanoTime();
            long end = start + 1_000_000 * Long.parseLong(order[2]);
            int rounds = 0;
            do {
                round.apply(order[0], Integer.valueOf(order[1])).join();
                rounds++;
            } while (System.nanoTime() < end);
            System.err.println("took " + (System.nanoTime() - start) / 1e6 / rounds);
        }
        System.exit(0);
    }

    private static BiFunction<String, Integer, CompletableFuture<?>> embeddedRounds(
            RuntimeBuilder builder, Path script) {
        JsModule rounds = builder.allowAll()
                .allowChildProcesses()
                .stdio(InputStream.nullInputStream(), new FileOutputStream(FileDescriptor.out), System.err)
                .start()
                .load(script);
        return (feature, scale) -> rounds.call("runRound", Object.class, feature, scale);
    }

    private static BiFunction<String, Integer, CompletableFuture<?>> bareRounds(String script) throws IOException {
        Value run = BareGraalJs.run(script)
                .eval(
                        "js",
                        "(feature, scale, future) => runRound(feature, scale).then(() => future.complete(''), (error) => future.complete(`${error}`))");
        return (feature, scale) -> {
            CompletableFuture<String> failure = new CompletableFuture<>();
            run.executeVoid(feature, scale, failure);
            return failure.thenAccept(text -> JavaFeatures.check(text, ""));
        };
    }

    private static BiFunction<String, Integer, CompletableFuture<?>> javaRounds() {
        EventLoop loop = EventLoop.builder().start("features");
        JavaFeatures features = new JavaFeatures(loop);
        Map<String, JavaFeatures.Round> made = new HashMap<>();
        return (feature, scale) ->
                loop.submit(() -> made.computeIfAbsent(feature + scale, key -> features.round(feature, scale))
                        .run());
    }
}
