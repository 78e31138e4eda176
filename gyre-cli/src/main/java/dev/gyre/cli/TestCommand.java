package dev.gyre.cli;

import dev.gyre.inspect.internal.explore.Schedule;
import dev.gyre.js.RuntimeBuilder;
import dev.gyre.js.internal.host.NodeOptions;
import dev.gyre.js.internal.host.Settings;
import dev.gyre.js.internal.host.SourceListener;
import dev.gyre.js.internal.node.process.ProcessSignals;
import dev.gyre.js.internal.node.test.Report;
import dev.gyre.js.internal.node.test.TestListener;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Runs node:test files, and with --explore finds the flaky ones.",
        customSynopsis = "gyre test [OPTION...] [PATH...]",
        footer = {
            "",
            "Examples:",
            "  gyre test",
            "  gyre test --explore",
            "  gyre test --watch --name 'signs in' test/login.test.ts",
            "  gyre test --shard 1/4 --reporter spec --reporter junit=results.xml"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class TestCommand implements Callable<Integer> {
    private static final Pattern SHARD = Pattern.compile("([1-9]\\d{0,8})/([1-9]\\d{0,8})");
    private static final Path HERE = Path.of("").toAbsolutePath();

    @Option(
            names = {"--reporter", "--test-reporter"},
            paramLabel = "FORMAT[=FILE]",
            description = "spec (the default), tap or junit, to standard output or a file. May be repeated.")
    private List<String> reporters = new ArrayList<>();

    @Option(
            names = {"--name", "--test-name-pattern"},
            paramLabel = "PATTERN",
            description = "Runs only the tests whose names match. May be repeated.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"--skip", "--test-skip-pattern"},
            paramLabel = "PATTERN",
            description = "Leaves out the tests whose names match. May be repeated.")
    private List<String> skippedNames = new ArrayList<>();

    @Option(
            names = {"--only", "--test-only"},
            description = "Runs only the tests marked only.")
    private boolean only;

    @Option(
            names = {"--update-snapshots", "--test-update-snapshots"},
            description = "Writes snapshots instead of comparing with them.")
    private boolean updatesSnapshots;

    @Option(
            names = {"--jobs", "--test-concurrency"},
            paramLabel = "N",
            description = "Files at a time. The default is one fewer than the cores, and at least 1.")
    private int jobs = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);

    @Option(
            names = {"--shard", "--test-shard"},
            paramLabel = "I/N",
            description = "Runs every Nth file, starting with the Ith. With --explore, every Nth order of each file.")
    private String shard = "1/1";

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Stops a file in which no test starts or ends for this long: 120 by default, 0 for never.")
    private int timeoutSeconds = 120;

    @Option(names = "--browser", description = "Runs each file as a page, or as a script in an empty one.")
    private boolean browser;

    @Option(
            names = "--explore",
            description = "Runs each file in many legal orders, and fails each test that can fail.")
    private boolean explores;

    @Option(names = "--runs", paramLabel = "N", description = "With --explore, the orders to try for each file (200).")
    private @Nullable Integer runs;

    @Mixin
    TestNodeOptions node = new TestNodeOptions();

    @Mixin
    ScheduleOptions schedule = new ScheduleOptions();

    @Mixin
    WatchOptions watch = new WatchOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(paramLabel = "PATH", description = "Files, folders to search, or globs. The default is this folder.")
    private List<String> paths = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (jobs < 1 || timeoutSeconds < 0) {
            throw new UsageException("--jobs must be at least 1, and --timeout at least 0.");
        }
        if (runs != null && (runs < 1 || !explores)) {
            throw new UsageException("--runs takes 1 or more, and needs --explore.");
        }
        Settings.Stdio stdio = ThisProcess.stdio();
        if (watch.isOn()) {
            return watch.rerun("gyre test", stdio, Duration.ZERO, this::start);
        }
        List<TestSuiteRun.Destination> destinations = open(stdio);
        TestSuiteRun suite = new TestSuiteRun(files(), testers(SourceListener.NONE), destinations);
        for (String signal : Reruns.ENDING_SIGNALS) {
            ProcessSignals.listen(signal, () -> suite.interrupt(signal));
        }
        return finish(suite, destinations, stdio);
    }

    private Reruns.Run start(Settings.Stdio stdio, SourceListener sources) throws IOException {
        List<TestSuiteRun.Destination> destinations = open(stdio);
        TestSuiteRun suite = new TestSuiteRun(files(), testers(sources), destinations);
        return new Reruns.Run(
                CompletableFuture.supplyAsync(
                        () -> finish(suite, destinations, stdio), task -> new Thread(task, "gyre-suite").start()),
                suite::stop);
    }

    private int finish(TestSuiteRun suite, List<TestSuiteRun.Destination> destinations, Settings.Stdio stdio) {
        int status = suite.run(jobs);
        try {
            for (TestSuiteRun.Destination each : destinations) {
                if (!each.out().equals(stdio.out())) {
                    each.out().close();
                }
            }
            stdio.awaitPipes(pipe -> false);
        } catch (IOException unwritten) {
            throw new UncheckedIOException(unwritten);
        }
        return status;
    }

    /** One of several equal shares of the work, counted from 1. */
    record Shard(int index, int count) {}

    private Shard shard() {
        Matcher parts = SHARD.matcher(shard);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
            throw new UsageException("--shard takes I/N, with I from 1 to N, not '" + shard + "'.");
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /** This machine's share of the test files. A search shares out each file's orders instead. */
    List<Path> files() throws IOException {
        Shard share = explores ? new Shard(1, 1) : shard();
        List<Path> all = browser ? TestFiles.findPages(HERE, paths) : TestFiles.find(HERE, paths);
        if (all.isEmpty()) {
            boolean hasPages = !browser && !TestFiles.findPages(HERE, paths).isEmpty();
            throw new UsageException(
                    hasPages
                            ? "found only tests in JSX, which run in a page. Add --browser."
                            : "found no test files. Name a file such as a.test.js, put it in a folder named test, or give its path.");
        }
        return IntStream.iterate(share.index() - 1, at -> at < all.size(), at -> at + share.count())
                .mapToObj(all::get)
                .toList();
    }

    private FileTester.Maker testers(SourceListener sources) {
        if (explores) {
            // Options that contradict each other are refused once, here, and not by each run.
            schedule.forSearch(ThisProcess.runtimeBuilder(List.of()));
            TestFileSearch.Terms terms = new TestFileSearch.Terms(
                    plan(sources, schedule::forSearch),
                    ExploreCommand.firstSeed(schedule),
                    Objects.requireNonNullElse(runs, ExploreCommand.DEFAULT_RUNS),
                    shard(),
                    this::commands);
            return (file, events) -> new TestFileSearch(file, terms, events);
        }
        // A malformed seed is refused once, here, and not by each file.
        schedule.applyTo(ThisProcess.runtimeBuilder(List.of()));
        return plan(sources, schedule::applyTo);
    }

    /** A schedule counts the choices of the tests that ran, so its replay must choose the same tests. */
    private String commands(Schedule failing, String file) {
        List<String> choice = new ArrayList<>();
        names.forEach(pattern -> choice.add("--name=" + pattern));
        skippedNames.forEach(pattern -> choice.add("--skip=" + pattern));
        if (only) {
            choice.add("--only");
        }
        List<String> words = new ArrayList<>(List.of("--seed", failing.toString()));
        words.addAll(schedule.replayOptions());
        words.addAll(browser ? List.of("--browser") : node.words());
        words.addAll(choice);
        words.add(file.startsWith("-") ? "./" + file : file);
        return "Replay it with this" + (choice.isEmpty() ? ", or put trace for test to see each step" : "")
                + ":\n  gyre test " + ShellWords.quote(words);
    }

    private TestFileRun.Plan plan(SourceListener sources, UnaryOperator<RuntimeBuilder> order) {
        NodeArguments.Start start = node.start(browser);
        return new TestFileRun.Plan(
                new TestListener.Choice(names, skippedNames, only, updatesSnapshots),
                browser,
                (RuntimeBuilder builder) -> {
                    SourceListener.OF_BUILDER.of(builder).accept(sources);
                    NodeOptions.OF_BUILDER.of(builder).accept(start.options());
                    return order.apply(builder.environment(start.environment()));
                },
                Duration.ofSeconds(timeoutSeconds));
    }

    private List<TestSuiteRun.Destination> open(Settings.Stdio stdio) {
        if (reporters.stream().filter(each -> !each.contains("=")).count() > 1) {
            throw new UsageException("only one reporter can have standard output. Give the others =FILE.");
        }
        List<TestSuiteRun.Destination> destinations = new ArrayList<>();
        for (String each : reporters.isEmpty() ? List.of("spec") : reporters) {
            String[] parts = each.split("=", 2);
            boolean isPrinted = parts.length == 1;
            try {
                Report report = Report.of(parts[0], HERE, isPrinted && ThisProcess.hasColour(stdio));
                OutputStream out = isPrinted ? stdio.out() : Files.newOutputStream(Path.of(parts[1]));
                destinations.add(new TestSuiteRun.Destination(report, out));
            } catch (IllegalArgumentException unknown) {
                throw new UsageException(String.valueOf(unknown.getMessage()));
            } catch (IOException unwritable) {
                throw new UsageException(
                        "--reporter cannot write to " + parts[1] + ". " + UsageException.GIVE_WRITABLE);
            }
        }
        return destinations;
    }
}
