package dev.gyre.js;

import dev.gyre.EventLoop;
import dev.gyre.js.engine.SharedEngine;
import dev.gyre.js.host.Permissions;
import dev.gyre.js.host.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A JavaScript program with its own globals, loop and thread. Any thread may use it. */
public final class JsRuntime implements AutoCloseable {
    private static final long STACK_BYTES = 16L << 20;

    private final CompletableFuture<Program> program = new CompletableFuture<>();
    private final CompletableFuture<Integer> exited = new CompletableFuture<>();

    private JsRuntime(Settings settings, String entryPoint, String argument) {
        new Thread(null, () -> run(settings, entryPoint, argument), "gyre-js", STACK_BYTES).start();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Whether hot JavaScript is compiled to machine code in this JVM, not only interpreted. */
    public static boolean isCompiling() {
        return SharedEngine.isCompiling();
    }

    private void run(Settings settings, String entryPoint, String argument) {
        try {
            EventLoop.run(loop -> {
                program.complete(new Program(loop, settings));
                program.join().start(entryPoint, argument);
            });
            exited.complete(program.join().status());
        } catch (RuntimeException | Error failure) {
            program.completeExceptionally(failure);
            exited.completeExceptionally(failure);
        }
    }

    /** Completes with the exit status once the program has ended and freed what it held. */
    public CompletableFuture<Integer> exited() {
        return exited.copy();
    }

    /** Stops the program wherever it is, even in an endless loop, and waits until it has ended. */
    @Override
    public void close() {
        program.thenAccept(Program::stop)
                .thenCompose(stopped -> exited)
                .exceptionally(reportedByExited -> 0)
                .join();
    }

    /** The settings of a runtime. */
    public static final class Builder {
        private Path directory = Path.of("").toAbsolutePath();
        private Map<String, String> environment = Map.of();
        private String executable = "gyre";
        private List<String> arguments = List.of();
        private Settings.Stdio stdio = new Settings.Stdio(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                List.of());

        private Builder() {}

        public Builder directory(Path directory) {
            this.directory = directory.toAbsolutePath();
            return this;
        }

        public Builder environment(Map<String, String> variables) {
            this.environment = new LinkedHashMap<>(variables);
            return this;
        }

        /** {@code process.argv}: the command that started Gyre, and what follows it. */
        public Builder commandLine(String executable, List<String> arguments) {
            this.executable = executable;
            this.arguments = List.copyOf(arguments);
            return this;
        }

        public Builder stdio(Settings.Stdio stdio) {
            this.stdio = stdio;
            return this;
        }

        /** Starts a file as Node would. The runtime ends when the program does. */
        public JsRuntime runFile(String file) {
            return new JsRuntime(settings(), "runFile", file);
        }

        /** Starts source text, as {@code node -e} would. */
        public JsRuntime runSource(String source) {
            return new JsRuntime(settings(), "runSource", source);
        }

        private Settings settings() {
            return new Settings(directory, environment, executable, arguments, stdio, Permissions.ALL);
        }
    }
}
