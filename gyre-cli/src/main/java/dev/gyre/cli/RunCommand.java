package dev.gyre.cli;

import dev.gyre.js.RuntimeBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Runs a script in Node 24's callback order, or a page in Chromium's.",
        customSynopsis = {
            "gyre run [OPTION...] (FILE | - | -e CODE) [ARG...]",
            "gyre run --browser [--click SELECTOR | --key KEY]... FILE"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class RunCommand implements Callable<Integer> {
    private static final int MAX_LOOPS = 1024;

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    MetricsOptions metrics = new MetricsOptions();

    @Option(
            names = "--loops",
            paramLabel = "N",
            description = "Runs the file on N loops, which serve its listening ports together. 0 is one per core.")
    private @Nullable Integer loops;

    @Option(
            names = "--shutdown-deadline",
            paramLabel = "MS",
            description = "With --loops, how long requests may take after SIGINT or SIGTERM (${DEFAULT-VALUE}).")
    int shutdownMillis = 10_000;

    @Override
    public Integer call() throws IOException {
        if (loops != null) {
            return runOnLoops(loops == 0 ? Runtime.getRuntime().availableProcessors() : loops);
        }
        return run.startAlone(builder()).exited().join();
    }

    private RuntimeBuilder builder() throws IOException {
        return metrics.applyTo(run.builder(), Objects.requireNonNullElse(run.file(), "[eval]"));
    }

    private int runOnLoops(int count) throws IOException {
        String file = run.file();
        if (file == null || run.browser || count < 0 || count > MAX_LOOPS || shutdownMillis < 0) {
            throw new UsageException("--loops takes 0 to " + MAX_LOOPS
                    + " and a script's file, without --browser, and --shutdown-deadline cannot be negative.");
        }
        return builder()
                .runFile(file, count, Duration.ofMillis(shutdownMillis))
                .shutDownOnSignals()
                .exited()
                .join();
    }
}
