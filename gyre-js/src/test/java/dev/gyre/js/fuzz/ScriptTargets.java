package dev.gyre.js.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;

/** Runs the targets in {@code src/test/js/fuzz}. One whose name starts with "page" runs in a page. */
final class ScriptTargets implements AutoCloseable {
    private static final Path SCRIPTS = Path.of("src/test/js/fuzz").toAbsolutePath();

    private final Path scratch;
    private final Map<Boolean, JsRuntime> runtimes = new HashMap<>();

    ScriptTargets(Path scratch) {
        this.scratch = scratch;
    }

    void check(String name, byte[] input) {
        String text = new String(input, UTF_8)
                .chars()
                .mapToObj(unit -> "\\u%04x".formatted(unit))
                .collect(Collectors.joining());
        JsRuntime runtime = runtimes.computeIfAbsent(name.startsWith("page"), this::start);
        run(runtime, "await targets['%s']('%s')".formatted(name, text));
    }

    private JsRuntime start(boolean isPage) {
        RuntimeBuilder builder = JsRuntime.builder()
                .directory(scratch)
                .allowRead(SCRIPTS)
                .allowRead(scratch)
                .allowWrite(scratch);
        JsRuntime runtime = isPage
                ? builder.runPage(SCRIPTS.resolve("page.js").toString(), List.of())
                : builder.runFile(SCRIPTS.resolve("node.cjs").toString());
        // A page runs its script in a later task.
        String waitForTargets = "while (!globalThis.targets) await new Promise((go) => setTimeout(go))";
        run(runtime, waitForTargets);
        return runtime;
    }

    private static void run(JsRuntime runtime, String statement) {
        try {
            runtime.evaluate("(async () => { " + statement + " })()", Void.class)
                    .join();
        } catch (CompletionException failure) {
            // Jazzer tells findings apart by their stacks, and only the cause has the script's.
            throw (RuntimeException) failure.getCause();
        }
    }

    @Override
    public void close() {
        runtimes.values().forEach(JsRuntime::close);
    }
}
