package dev.gyre.cli;

import dev.gyre.inspect.internal.RunNotes;
import dev.gyre.inspect.trace.Recorder;
import dev.gyre.inspect.trace.Trace;
import dev.gyre.inspect.trace.TraceFormat;
import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import dev.gyre.js.internal.host.Settings;
import dev.gyre.js.internal.host.SourceListener;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;

@Command(
        name = "trace",
        description = "Runs a program and shows what the loop did, step by step.",
        customSynopsis = {
            "gyre trace [OPTION...] (FILE | - | -e CODE) [ARG...]",
            "   or: gyre trace [--format FORMAT] [-o OUT] --from SAVED.json"
        },
        footer = {
            "",
            "Examples:",
            "  gyre trace app.js                # prints a table of the steps",
            "  gyre trace -o trace.html app.js  # writes a page to step through",
            "  gyre trace --browser --click button page.html"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class TraceCommand implements Callable<Integer> {
    private static final String PASTED = "[eval]";
    private static final int USUAL_COLUMNS = 80;

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    WatchOptions watch = new WatchOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, html, perfetto or json. The default is table, or that of an OUT.html or OUT.json.")
    private @Nullable String formatName;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Writes the trace to this file instead of standard output.")
    private @Nullable Path output;

    @Option(names = "--from", paramLabel = "SAVED", description = "Reads a trace in the json format, and runs nothing.")
    private @Nullable Path saved;

    @Option(names = "--max-steps", paramLabel = "N", description = "Ends the program after N steps, and keeps them.")
    private @Nullable Long maxSteps;

    @Option(
            names = "--max-events",
            paramLabel = "N",
            description = "How many of the latest events a long run keeps: 400,000, or fewer in a small heap.")
    private @Nullable Integer maxEvents;

    private final Settings.Stdio stdio = ThisProcess.stdio();

    @Override
    public Integer call() throws IOException {
        TraceFormat format = format();
        if (watch.isOn()) {
            return watch(format);
        }
        if (saved == null) {
            return record(format);
        }
        if (run.isGiven() || run.browser || maxSteps != null) {
            throw new UsageException("--from runs no program, so it takes only --format and -o.");
        }
        Trace trace;
        try {
            trace = Trace.read(saved);
        } catch (IOException unreadable) {
            System.err.println("gyre trace: " + unreadable.getMessage());
            return 1;
        }
        return write(trace, format, open(false)) ? 0 : 1;
    }

    private TraceFormat format() {
        if (formatName == null) {
            String name = Objects.toString(output).toLowerCase(Locale.ROOT);
            return name.endsWith(".html")
                    ? TraceFormat.HTML
                    : name.endsWith(".json") ? TraceFormat.JSON : TraceFormat.TABLE;
        }
        return Arrays.stream(TraceFormat.values())
                .filter(format -> format.name().equalsIgnoreCase(formatName))
                .findFirst()
                .orElseThrow(
                        () -> new UsageException("--format is table, html, perfetto or json, not " + formatName + "."));
    }

    private int record(TraceFormat format) throws IOException {
        RuntimeBuilder builder = run.builder();
        TracedRun traced = new TracedRun(format);
        OutputStream target = open(false);
        traced.attach(builder, stdio);
        // On a signal the program may be anywhere, even in an endless loop, so the trace is taken as it runs.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (traced.isAttached) {
                traced.finish(null, true, target);
            }
        }));
        return traced.finish(traced.awaitEnd(run.startAlone(builder)), false, target);
    }

    private int watch(TraceFormat format) throws IOException {
        WatchOptions.refuseIf(saved != null, "--from", "that runs no program");
        WatchOptions.refuseIf(
                output == null && format != TraceFormat.TABLE,
                "--format " + formatName + " without -o",
                "each run's document needs a file to replace");
        if (output != null) {
            open(true).close();
        }
        Duration grace = Duration.ofMillis(WatchOptions.GRACE_MILLIS);
        return watch.rerun(run, stdio, grace, (streams, sources) -> rerun(format, streams, sources));
    }

    private Reruns.Run rerun(TraceFormat format, Settings.Stdio streams, SourceListener sources) throws IOException {
        TracedRun traced = new TracedRun(format);
        SourcesAsRun texts = new SourcesAsRun(sources);
        RuntimeBuilder builder = run.builder(streams, texts);
        traced.attach(builder, streams);
        JsRuntime runtime = run.start(builder);
        AtomicBoolean isStopped = new AtomicBoolean();
        Supplier<Integer> toTheEnd = () -> {
            Integer status = traced.awaitEnd(runtime);
            if (!traced.isAttached) {
                return 1;
            }
            texts.giveTo(traced.recorder);
            // Opened only now, so that the last trace can be read while this run goes on.
            return traced.finish(isStopped.get() ? null : status, isStopped.get(), open(false));
        };
        return new Reruns.Run(
                CompletableFuture.supplyAsync(toTheEnd, work -> new Thread(work, "gyre-trace").start()), () -> {
                    isStopped.set(true);
                    runtime.close();
                });
    }

    /** One run and its recording. */
    private final class TracedRun {
        final CompletableFuture<@Nullable Void> limit = new CompletableFuture<>();
        final Recorder recorder;
        final TraceFormat format;
        volatile boolean isAttached;
        private boolean isWritten;

        TracedRun(TraceFormat format) throws IOException {
            this.format = format;
            this.recorder = recorder(limit);
        }

        void attach(RuntimeBuilder builder, Settings.Stdio streams) {
            // A reader of standard output that expects a document must get nothing else.
            OutputStream programsOut = output == null && format != TraceFormat.TABLE ? streams.err() : streams.out();
            new Settings.Stdio(
                            streams.in(), recorder.out(programsOut), recorder.err(streams.err()), streams.terminals())
                    .giveTo(builder)
                    .beforeMain(loop -> {
                        recorder.attach(loop);
                        isAttached = true;
                    });
        }

        /** The program's status, or null if it reached the limit on steps. */
        @Nullable
        Integer awaitEnd(JsRuntime runtime) {
            CompletableFuture.anyOf(runtime.exited(), limit).join();
            if (limit.isDone()) {
                runtime.close();
                return null;
            }
            return runtime.exited().join();
        }

        /**
         * Writes the trace, and gives the command's status. The end of the program and a signal may both get here. The
         * first writes, and the other waits for it.
         */
        synchronized int finish(@Nullable Integer status, boolean wasInterrupted, OutputStream target) {
            int programs = Objects.requireNonNullElse(status, 0);
            if (isWritten) {
                return programs;
            }
            isWritten = true;
            String file = Objects.requireNonNullElse(run.file(), PASTED);
            RunNotes.OF_RECORDER
                    .of(recorder)
                    .accept(new RunNotes(file, entry(), moduleKind(file), run.schedule.seed, status, wasInterrupted));
            return write(recorder.trace(), format, target) || programs != 0 ? programs : 1;
        }
    }

    private Recorder recorder(CompletableFuture<@Nullable Void> limit) throws IOException {
        Recorder recorder = new Recorder();
        try {
            if (maxEvents != null) {
                recorder.maxEvents(maxEvents);
            }
            if (maxSteps != null) {
                recorder.maxSteps(maxSteps, () -> limit.complete(null));
            }
        } catch (IllegalArgumentException outOfRange) {
            throw new UsageException(Objects.toString(outOfRange.getMessage()));
        }
        FileSystems.getDefault().getRootDirectories().forEach(recorder::sourcesIn);
        String source = run.source();
        return source == null ? recorder : recorder.source(PASTED, source);
    }

    /** Opened before the program runs, so that a bad path does not cost the run. */
    private OutputStream open(boolean keepsContents) {
        if (output == null) {
            return stdio.out();
        }
        Path input = saved != null ? saved : Path.of(Objects.requireNonNullElse(run.file(), ""));
        try {
            if (Files.isRegularFile(input) && Files.exists(output) && Files.isSameFile(input, output)) {
                throw new UsageException("-o would overwrite " + input + ", which is the input.");
            }
            return new FileOutputStream(output.toFile(), keepsContents);
        } catch (IOException refused) {
            throw new UsageException("cannot write " + refused.getMessage() + ". " + UsageException.GIVE_WRITABLE);
        }
    }

    /** The program's file as its stacks name it. */
    private String entry() {
        String file = run.file();
        if (file == null) {
            return PASTED;
        }
        try {
            return Path.of(file).toRealPath().toString();
        } catch (IOException missing) {
            return Path.of(file).toAbsolutePath().toString();
        }
    }

    /** In the Node profile, the run itself shows an ES module. */
    private String moduleKind(String file) {
        if (!run.browser) {
            return "commonjs";
        }
        return file.matches("(?is).*\\.html?") ? "page" : file.endsWith(".mjs") ? "module" : "script";
    }

    private boolean write(Trace trace, TraceFormat format, OutputStream target) {
        try {
            if (format == TraceFormat.TABLE && output == null) {
                if (saved == null) {
                    target.write('\n');
                }
                trace.writeTable(columns(), ThisProcess.hasColour(stdio), target);
            } else {
                trace.write(format, target);
            }
            if (output != null) {
                target.close();
            }
            return true;
        } catch (IOException failed) {
            if (output == null && "Broken pipe".equals(failed.getMessage())) {
                // The reader, such as head, has all that it wants.
                return true;
            }
            System.err.println("gyre trace: the trace could not be written: " + failed.getMessage());
            return false;
        }
    }

    private int columns() {
        String given = System.getenv("COLUMNS");
        if (given != null && given.matches("\\d{1,4}")) {
            return Integer.parseInt(given);
        }
        return stdio.terminals().contains(1)
                ? new UsageMessageSpec().autoWidth(true).width()
                : USUAL_COLUMNS;
    }
}
