package dev.gyre.cli;

import dev.gyre.inspect.internal.explore.Finding;
import dev.gyre.inspect.internal.explore.Search;
import dev.gyre.inspect.internal.explore.Subject;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "explore",
        description = "Runs a program in many legal orders, and explains the first one that fails.",
        customSynopsis = "gyre explore [OPTION...] (FILE | - | -e CODE) [ARG...]",
        footer = {
            "",
            "Each run has a private view of the disk, but the real network. Here --seed picks the search. For node:test files, use 'gyre test --explore'.",
            "",
            "Examples:",
            "  gyre explore app.js",
            "  gyre explore --runs 50 node_modules/mocha/bin/mocha.js cart.spec.js"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class ExploreCommand implements Callable<Integer> {
    static final int DEFAULT_RUNS = 200;

    private static final int MAX_JOBS = 256;
    private static final int SHOWN_LINES = 30;
    private static final Set<String> PAGE_OPTIONS = Set.of("--browser", "--click", "--key");

    @Mixin
    RunOptions run = new RunOptions();

    @Option(names = "--runs", paramLabel = "N", description = "How many orders to try (${DEFAULT-VALUE}).")
    int runs = DEFAULT_RUNS;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Runs at a time, if runs share no port (${DEFAULT-VALUE}).")
    int jobs = 1;

    @Option(names = "--outputs", description = "Makes every run, and lists each distinct output with a seed.")
    boolean listsOutputs;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The real time after which a run fails (${DEFAULT-VALUE}).")
    int timeoutSeconds = 60;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        check();
        PrintWriter out = spec.commandLine().getOut();
        Subject subject = new ScriptSubject(run, Duration.ofSeconds(timeoutSeconds));
        Search.Goal goal = listsOutputs ? Search.Goal.EVERY_OUTPUT : Search.Goal.FIRST_FAILURE;
        Search search = new Search(subject, firstSeed(run.schedule), runs, goal);
        long start = System.nanoTime();
        search.run(jobs);
        double seconds = (System.nanoTime() - start) / 1e9;
        if (listsOutputs) {
            search.results().forEach(result -> out.println(describe(result)));
        }
        Optional<Search.Result> failure = search.firstFailure();
        if (failure.isEmpty()) {
            out.println(String.format(Locale.ROOT, "%s passed in %.1f s.", countRuns(search.runs()), seconds));
            out.println(search.coverage());
            return 0;
        }
        int number = failure.get().number();
        out.println(
                "Run " + number + " of " + runs + " " + failure.get().outcome().failure() + ".");
        Finding finding = search.explain(failure.get());
        out.println(tail(finding.outcome().output() + finding.outcome().errors()));
        out.println(finding.explanation());
        out.println("Replay it with this, or put trace for run to see each step:");
        List<String> words = new ArrayList<>(
                List.of("gyre", "run", "--seed", finding.schedule().toString()));
        words.addAll(run.schedule.replayOptions());
        out.println("  " + ShellWords.quote(words) + " " + program());
        return 1;
    }

    private void check() throws IOException {
        if (runs < 1 || timeoutSeconds < 1 || jobs < 1 || jobs > MAX_JOBS) {
            throw new UsageException("--runs and --timeout take 1 or more, and --jobs takes 1 to " + MAX_JOBS + ".");
        }
        // Standard input can be read only once, so that is done before runs start side by side.
        var unused = run.source();
    }

    static long firstSeed(ScheduleOptions options) {
        String seed = options.seed;
        if (seed != null && !seed.matches("\\d{1,18}")) {
            throw new UsageException(
                    "--seed is the first number to try here. To replay a schedule, use gyre run or gyre test alone.");
        }
        return seed == null ? 0 : Long.parseLong(seed);
    }

    private static String describe(Search.Result result) {
        String failure = result.outcome().failure();
        String output = result.outcome().output();
        return "--seed " + result.schedule() + " (" + countRuns(result.runs()) + (failure == null ? "" : ", " + failure)
                + ")\n" + (output.isEmpty() ? "(no output)" : output).indent(2);
    }

    private static String countRuns(int count) {
        return count + (count == 1 ? " run" : " runs");
    }

    static String tail(String text) {
        List<String> lines = text.strip().lines().toList();
        int skipped = Math.max(0, lines.size() - SHOWN_LINES);
        return lines.stream()
                .skip(skipped)
                .map(line -> ("  | " + line).stripTrailing() + "\n")
                .collect(Collectors.joining("", skipped > 0 ? "  | (" + skipped + " earlier lines)\n" : "", ""));
    }

    /** What follows the seed in a command that runs the same program. */
    private String program() {
        List<String> words = pageOptions();
        words.addAll(run.node.written().execArgv());
        List<String> arguments = run.arguments;
        if (!arguments.isEmpty() && NodeArguments.isOption(arguments.get(0))) {
            words.add("--");
        }
        words.addAll(arguments);
        return ShellWords.quote(words);
    }

    /** Clicks and keys must keep their order. */
    private List<String> pageOptions() {
        List<String> words = new ArrayList<>();
        List<OptionSpec> matched = spec.commandLine().getParseResult().matchedOptions();
        for (int index = 0; index < matched.size(); index++) {
            OptionSpec option = matched.get(index);
            if (PAGE_OPTIONS.contains(option.longestName())) {
                words.add(option.longestName());
                if (option.arity().max() > 0) {
                    words.add(option.originalStringValues()
                            .get(Collections.frequency(matched.subList(0, index), option)));
                }
            }
        }
        return words;
    }
}
