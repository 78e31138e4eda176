package dev.gyre.cli;

import dev.gyre.LoopBuilder;
import dev.gyre.inspect.internal.explore.Finding;
import dev.gyre.inspect.internal.explore.Outcome;
import dev.gyre.inspect.internal.explore.Schedule;
import dev.gyre.inspect.internal.explore.Search;
import dev.gyre.js.internal.node.test.TestEvent;
import dev.gyre.js.internal.node.test.TestEvent.Failure;
import dev.gyre.js.internal.node.test.TestEvent.Note;
import dev.gyre.js.internal.node.test.TestEvent.Opened;
import dev.gyre.js.internal.node.test.TestEvent.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One test file, run in many orders. Its report is that of the usual order, in which each test that can fail, fails. */
final class TestFileSearch implements FileTester {
    private static final String ABORTED = "testAborted";

    /**
     * How each file is searched.
     *
     * @param commands the lines that tell how to replay a schedule of the file with this name
     */
    record Terms(
            TestFileRun.Plan plan,
            long firstSeed,
            int runs,
            TestCommand.Shard shard,
            BiFunction<Schedule, String, String> commands) {}

    /** A test's first failure, and the least that it takes. */
    private record Explained(int firstRun, Finding finding) {}

    private final Path file;
    private final String name;
    private final Terms terms;
    private final Consumer<TestEvent> events;
    private final Search search;
    /** The latest failure of each test, by its key. */
    private final Map<String, Result> failures = new HashMap<>();

    private final Map<String, Explained> explained = Collections.synchronizedMap(new LinkedHashMap<>());

    private List<TestEvent> usual = List.of();
    private volatile boolean isExplaining;
    private volatile @Nullable TestFileRun current;
    private volatile @Nullable String stopped;

    TestFileSearch(Path file, Terms terms, Consumer<TestEvent> events) {
        this.file = file;
        this.name = TestFileRun.nameOf(file);
        this.terms = terms;
        this.events = events;
        search = new Search(this::runOnce, terms.firstSeed(), terms.runs(), Search.Goal.EVERY_FAILURE);
        search.share(terms.shard().index(), terms.shard().count());
    }

    @Override
    public boolean run() {
        try {
            search.run(1, this::explainNewFailures);
        } catch (CancellationException interrupted) {
            // What the runs so far have found is still reported.
        }
        Map<String, Failure> found = new LinkedHashMap<>();
        explained.forEach((key, first) -> found.put(key, failureToReport(key, first)));
        boolean passes = found.isEmpty();
        report(found);
        int runs = search.runs();
        String ending = stopped == null ? search.coverage() : "The search " + stopped + ".";
        events.accept(new Note(0, name + ": " + runs + (runs == 1 ? " run. " : " runs. ") + ending));
        return passes;
    }

    private Outcome runOnce(Consumer<LoopBuilder> schedule) {
        List<TestEvent> heard = new ArrayList<>();
        TestFileRun.Plan plan = terms.plan();
        TestFileRun run = new TestFileRun(
                file,
                new TestFileRun.Plan(
                        plan.choice(),
                        plan.isPage(),
                        builder -> plan.setUp()
                                .apply(builder)
                                .loop(schedule)
                                .beforeMain(loop -> CallbackLimit.watch(loop, Objects.requireNonNull(current)::stop)),
                        plan.patience()),
                heard::add);
        current = run;
        if (stopped == null) {
            run.run();
        }
        usual = usual.isEmpty() ? heard : usual;
        if (stopped != null) {
            throw new CancellationException();
        }
        return outcomeOf(heard);
    }

    private Outcome outcomeOf(List<TestEvent> heard) {
        Map<String, Result> failed = new LinkedHashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (TestEvent event : heard) {
            if (event instanceof Result result) {
                String key = keyOf(result, counts);
                if (result.failsTheRun() && !failureOf(result).isInherited()) {
                    failed.put(key, result);
                }
            }
        }
        // A test that was only cut short by another's failure is not flaky itself.
        if (!failed.values().stream().allMatch(TestFileSearch::isCutShort)) {
            failed.values().removeIf(TestFileSearch::isCutShort);
        }
        failures.putAll(failed);
        Map<String, String> errors = new LinkedHashMap<>();
        failed.forEach((key, result) -> {
            errors.put(
                    key,
                    result.fullName().equals(name)
                            ? lastWords(heard, result)
                            : failureOf(result).shown());
            if (!isExplaining
                    && result.fullName().equals(name)
                    && failureOf(result).type().equals(ABORTED)) {
                // Each further run that never ends would cost the whole timeout.
                search.stop();
            }
        });
        return new Outcome(errors.isEmpty() ? null : "failed", "", "", errors);
    }

    /** Tests may share a name, and a place too. */
    private static String keyOf(Result result, Map<String, Integer> counts) {
        String key = result.fullName() + " " + result.place();
        return key + "#" + counts.merge(key, 1, Integer::sum);
    }

    private static Failure failureOf(Result result) {
        return Objects.requireNonNull(result.failure());
    }

    private static boolean isCutShort(Result result) {
        return failureOf(result).type().equals("cancelledByParent");
    }

    /** Where the file as a whole fails, the error is in what it printed. */
    private static String lastWords(List<TestEvent> heard, Result result) {
        String printed = heard.stream()
                .map(event -> event instanceof TestEvent.Output output
                        ? output.line() + "\n"
                        : event instanceof Note note ? note.text() + "\n" : "")
                .collect(Collectors.joining());
        return failureOf(result).shown() + "\n" + ExploreCommand.tail(printed);
    }

    /** This does not wait for the search's end, so that a user who interrupts a long search has the explanations. */
    private void explainNewFailures() {
        for (Search.Result result : search.results()) {
            for (String key : result.outcome().failedTests().keySet()) {
                if (!explained.containsKey(key)) {
                    explained.put(key, new Explained(result.number(), explain(key, result)));
                }
            }
        }
    }

    private Finding explain(String key, Search.Result first) {
        isExplaining = true;
        try {
            return search.explain(first, outcome -> outcome.failedTests().containsKey(key));
        } catch (CancellationException interrupted) {
            // The schedule as it was found replays too.
            return new Finding(first.schedule(), first.outcome(), "The search ended before it had found out why.\n");
        } finally {
            isExplaining = false;
        }
    }

    private Failure failureToReport(String key, Explained first) {
        Finding finding = first.finding();
        int times = search.results().stream()
                .filter(result -> result.outcome().failedTests().containsKey(key))
                .mapToInt(Search.Result::runs)
                .sum();
        String story = "It failed in " + times + " of " + search.runs() + " runs, first in run " + first.firstRun()
                + ".\n" + finding.explanation() + "\n"
                + terms.commands().apply(finding.schedule(), name);
        Failure failure = failureOf(Objects.requireNonNull(failures.get(key)));
        String error = Objects.requireNonNull(finding.outcome().failedTests().get(key));
        return new Failure(
                failure.type(),
                failure.message(),
                error.stripTrailing() + "\n\n" + story,
                failure.yaml() + "\nexplore: |-\n" + story.indent(2).stripTrailing());
    }

    private void report(Map<String, Failure> found) {
        Map<String, Integer> counts = new HashMap<>();
        // The suites and tests that are open, and hold one that failed, are those at fewer levels than this.
        int failedLevels = 0;
        for (TestEvent event : usual) {
            if (event instanceof Result result) {
                Failure failure = found.remove(keyOf(result, counts));
                if (failure == null && result.failure() == null && result.nesting() < failedLevels) {
                    failure = Failure.of("subtestsFailed", "a subtest can fail");
                }
                failedLevels = failure == null ? Math.min(failedLevels, result.nesting()) : result.nesting();
                events.accept(failure == null ? result : failing(result, result.path(), failure));
            } else {
                events.accept(event);
            }
        }
        // The usual order has no such test, or it is the file as a whole that fails.
        found.forEach((key, failure) -> {
            Result result = Objects.requireNonNull(failures.get(key));
            events.accept(new Opened(0, result.fullName()));
            events.accept(failing(result, List.of(result.fullName()), failure));
        });
    }

    private static Result failing(Result result, List<String> path, Failure failure) {
        return new Result(path, result.isSuite(), result.place(), result.millis(), TestEvent.Mark.NONE, "", failure);
    }

    @Override
    public void stop(String why) {
        stopped = why;
        TestFileRun run = current;
        if (run != null) {
            run.stop(why);
        }
    }

    @Override
    public String describe() {
        String progress = name + ", after " + search.runs() + " of " + terms.runs() + " runs";
        int count = explained.size();
        if (isExplaining) {
            return progress + ": finding out why a test failed";
        }
        return count == 0 ? progress : progress + ": " + count + (count == 1 ? " test" : " tests") + " can fail";
    }
}
