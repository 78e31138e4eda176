package dev.gyre.cli;

import dev.gyre.js.JsGroup;
import dev.gyre.js.JsRuntime;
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
            "   or: gyre run --browser [--click SELECTOR | --key KEY]... FILE"
        },
        footer = {
            "",
            "Options go before the file. What follows the file is the script's.",
            "",
            "Examples:",
            "  gyre run app.js",
            "  gyre run --watch --env-file .env server.ts",
            "  gyre run --browser --click '#save' page.html",
            "  gyre run -p '6 * 7'"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class RunCommand implements Callable<Integer> {
    private static final int MAX_LOOPS = 1024;
    private static final int LOOPS_SHUTDOWN_MILLIS = 10_000;

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    WatchOptions watch = new WatchOptions();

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
            description = "How long the program may take to end after SIGINT or SIGTERM: " + LOOPS_SHUTDOWN_MILLIS
                    + " with --loops, " + WatchOptions.GRACE_MILLIS + " with --watch.")
    private @Nullable Integer shutdownMillis;

    @Override
    public Integer call() throws IOException {
        if (watch.isOn()) {
            return watch();
        }
        if (loops != null) {
            return startLoops(loops, builder(), shutdownDeadline(LOOPS_SHUTDOWN_MILLIS))
                    .exited()
                    .join();
        }
        return run.startAlone(builder()).exited().join();
    }

    private int watch() throws IOException {
        metrics.refuseForWatch();
        Duration grace = shutdownDeadline(WatchOptions.GRACE_MILLIS);
        return watch.rerun(run, ThisProcess.stdio(), grace, (stdio, sources) -> {
            RuntimeBuilder builder = run.builder(stdio, sources);
            if (loops != null) {
                JsGroup group = startLoops(loops, builder, grace);
                return new Reruns.Run(group.exited(), group::close);
            }
            JsRuntime runtime = run.start(builder);
            return new Reruns.Run(runtime.exited(), runtime::close);
        });
    }

    private RuntimeBuilder builder() throws IOException {
        return metrics.applyTo(run.builder(), Objects.requireNonNullElse(run.file(), "[eval]"));
    }

    private Duration shutdownDeadline(int usualMillis) {
        int millis = Objects.requireNonNullElse(shutdownMillis, usualMillis);
        if (millis < 0) {
            throw new UsageException("--shutdown-deadline cannot be negative.");
        }
        return Duration.ofMillis(millis);
    }

    private JsGroup startLoops(int wanted, RuntimeBuilder builder, Duration deadline) {
        String file = run.file();
        if (file == null || run.browser || wanted < 0 || wanted > MAX_LOOPS) {
            throw new UsageException("--loops takes 0 to " + MAX_LOOPS + " and a script's file, without --browser.");
        }
        int count = wanted == 0 ? Runtime.getRuntime().availableProcessors() : wanted;
        return builder.runFile(file, count, deadline).shutDownOnSignals();
    }
}
