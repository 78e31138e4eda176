package dev.gyre.cli;

import dev.gyre.inspect.doctor.Doctor;
import dev.gyre.inspect.doctor.Report;
import dev.gyre.js.JsRuntime;
import dev.gyre.js.internal.node.process.ProcessSignals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Runs a program, and names the lines that freeze it, slow it, crash it or keep it alive.",
        customSynopsis = "gyre doctor [OPTION...] (FILE | - | -e CODE) [ARG...]",
        footer = {
            "",
            "The exit status is 1 if there are findings, 2 if there are none but the program failed, and else 0.",
            "",
            "Examples:",
            "  gyre doctor app.js",
            "  gyre doctor --for 30s --html report.html server.js"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class DoctorCommand implements Callable<Integer> {
    private static final int HAS_FINDINGS = 1;
    private static final int PROGRAM_FAILED = 2;
    private static final List<String> INTERRUPTS = List.of("SIGINT", "SIGTERM");
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(ms|s|m|h)?");

    @Mixin
    RunOptions run = new RunOptions();

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description =
                    "Reports after this long, such as 10s or 2m, unless the program ends or is interrupted first.")
    private @Nullable String limit;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "How long a task may keep the loop from others (${DEFAULT-VALUE}).")
    String budget = Doctor.DEFAULT_BUDGET.toMillis() + "ms";

    @Option(names = "--json", paramLabel = "OUT", description = "Also writes the report to this file, as JSON.")
    private @Nullable Path json;

    @Option(
            names = "--html",
            paramLabel = "OUT",
            description = "Also writes the report to this file, as a page with a flame graph.")
    private @Nullable Path html;

    @Override
    public Integer call() throws IOException {
        Duration allowed = parse("--budget", budget, "ms");
        if (allowed.compareTo(Duration.ofHours(1)) > 0) {
            throw new UsageException("--budget is at most 1h.");
        }
        Duration watchFor = limit == null ? null : parse("--for", limit, "s");
        checkWritable("--json", json);
        checkWritable("--html", html);

        CompletableFuture<Doctor> attached = new CompletableFuture<>();
        JsRuntime runtime =
                run.startAlone(run.builder().beforeMain(loop -> attached.complete(Doctor.attach(loop, allowed))));
        CompletableFuture<Integer> exited = runtime.exited();
        CompletableFuture.anyOf(attached, exited).join();
        if (!attached.isDone()) {
            return PROGRAM_FAILED;
        }
        awaitEnd(exited, watchFor);

        Report report = attached.join().report();
        int status = exited.handle((code, fault) -> fault == null ? code : 1).getNow(0);
        if (status != 0) {
            String error =
                    runtime.failure().map(failure -> " " + firstLineOf(failure)).orElse("");
            report = report.withFailure("It ended with status " + status + "." + error);
        }
        runtime.loop().stop();
        System.out.print("\n" + report.text());
        if (json != null) {
            Files.writeString(json, report.json());
        }
        if (html != null) {
            Files.writeString(html, report.html(Objects.requireNonNullElse(run.file(), "[eval]")));
        }
        return !report.findings().isEmpty() ? HAS_FINDINGS : status == 0 ? 0 : PROGRAM_FAILED;
    }

    private static String firstLineOf(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .lines()
                .findFirst()
                .orElse("");
    }

    private static void awaitEnd(CompletableFuture<Integer> exited, @Nullable Duration watchFor) {
        CompletableFuture<Boolean> over = exited.handle((status, fault) -> true);
        Runnable interrupt = () -> over.complete(true);
        INTERRUPTS.forEach(signal -> ProcessSignals.listen(signal, interrupt));
        (watchFor == null ? over : over.completeOnTimeout(true, watchFor.toMillis(), TimeUnit.MILLISECONDS)).join();
        INTERRUPTS.forEach(signal -> ProcessSignals.forget(signal, interrupt));
    }

    private static Duration parse(String option, String text, String plainUnit) {
        Matcher time = TIME.matcher(text);
        long millis = time.matches()
                ? Math.round(Double.parseDouble(time.group(1))
                        * millisIn(Objects.requireNonNullElse(time.group(2), plainUnit)))
                : 0;
        if (millis < 1) {
            throw new UsageException(
                    option + " takes a time of at least 1ms, such as 50ms, 10s or 2m, not '" + text + "'.");
        }
        return Duration.ofMillis(millis);
    }

    private static long millisIn(String unit) {
        return switch (unit) {
            case "h" -> 3_600_000;
            case "m" -> 60_000;
            case "s" -> 1000;
            default -> 1;
        };
    }

    /** A long watch should not be lost to a typing mistake. */
    private void checkWritable(String option, @Nullable Path file) throws IOException {
        if (file == null) {
            return;
        }
        String program = run.file();
        if (program != null
                && Files.exists(file)
                && Files.exists(Path.of(program))
                && Files.isSameFile(file, Path.of(program))) {
            throw new UsageException(option + " would overwrite " + file + ", which is the program.");
        }
        Path folder = file.toAbsolutePath().getParent();
        boolean isWritable = Files.exists(file)
                ? !Files.isDirectory(file) && Files.isWritable(file)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!isWritable) {
            throw new UsageException(option + " cannot write to " + file + ". " + UsageException.GIVE_WRITABLE);
        }
    }
}
