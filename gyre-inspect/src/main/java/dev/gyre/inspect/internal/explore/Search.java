package dev.gyre.inspect.internal.explore;

import dev.gyre.inspect.internal.explore.Plan.Attempt;
import dev.gyre.inspect.internal.explore.Runner.Run;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a program in its usual order, and then in the other orders that its {@link Plan} has. */
public final class Search {
    public enum Goal {
        FIRST_FAILURE,
        EVERY_FAILURE,
        /** Also tells runs apart by what they print. */
        EVERY_OUTPUT
    }

    /** Runs that ended alike. The number, counted from 1, and the schedule are those of the first. */
    public record Result(int number, Schedule schedule, Outcome outcome, int runs) {}

    /** Runs that only mix what has been tried find little, so a slow program gets no more of them after this. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private record Turn(int number, Attempt attempt) {}

    private final Runner runner;
    private final long firstSeed;
    private final int maxRuns;
    private final Goal goal;
    private final Map<List<@Nullable Object>, Result> results = new HashMap<>();
    /** By number, the failing runs that took too long to make again, such as those that were stopped at a time limit. */
    private final Map<Integer, Story> unrepeatable = new ConcurrentHashMap<>();

    private volatile Story usualStory = new Story(false);
    private @Nullable Coverage coverage;
    private final long start = System.nanoTime();
    private Duration patience = PATIENCE;
    private boolean ranOutOfPatience;
    private int share = 1;
    private int shares = 1;
    private int planned;
    private int runs;
    private int tooSlow;
    private boolean hasOneOrder;
    private boolean isOver;

    public Search(Subject subject, long firstSeed, int maxRuns, Goal goal) {
        this.runner = new Runner(subject);
        this.firstSeed = firstSeed;
        this.maxRuns = maxRuns;
        this.goal = goal;
    }

    /** After the usual order, makes only one of each so many runs. The shares are counted from 1. */
    public synchronized void share(int which, int of) {
        share = which;
        shares = of;
    }

    /** How long the search goes on for, in real time, if it has tried every choice and every lead by then. */
    public synchronized void patience(Duration time) {
        patience = time;
    }

    /** Makes the runs, this many at a time. With 1, they are made on this thread. */
    public void run(int jobs) {
        run(jobs, () -> {});
    }

    /** The same, and between runs their thread calls the listener, which may {@link #explain} what has failed so far. */
    public void run(int jobs, Runnable afterEachRun) {
        if (goal == Goal.FIRST_FAILURE && firstSeed != 0 && opensBoldly()) {
            afterEachRun.run();
            return;
        }
        Plan plan = survey();
        afterEachRun.run();
        if (jobs == 1) {
            work(plan, afterEachRun);
            return;
        }
        ExecutorService threads = Executors.newFixedThreadPool(jobs);
        try {
            CompletableFuture.allOf(Stream.generate(
                                    () -> CompletableFuture.runAsync(() -> work(plan, afterEachRun), threads))
                            .limit(jobs)
                            .toArray(CompletableFuture[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
    }

    /** From any thread: starts no more runs. */
    public synchronized void stop() {
        isOver = true;
    }

    /** Only seed 0 promises the usual order first, so another can try for a failure at once. True if that is the end. */
    private boolean opensBoldly() {
        Story story = new Story(false);
        Run run = runner.run(firstSeed, new BoldStrategy(story), story);
        synchronized (this) {
            add(++planned, Schedule.listing(firstSeed, story.departures), run);
            return isOver || planned == maxRuns;
        }
    }

    private Plan survey() {
        Run usual = runner.survey(firstSeed);
        Story story = usual.story();
        usualStory = story;
        Leads leads = new Leads(story);
        synchronized (this) {
            coverage = new Coverage(story, leads.conflicts);
            hasOneOrder = story.questions.isEmpty() && !story.drawsRandomNumbers;
            isOver |= hasOneOrder;
            add(++planned, firstSeed == 0 ? Schedule.of(0) : Schedule.listing(firstSeed, List.of()), usual);
        }
        return new Plan(firstSeed, leads.all, story.events.size());
    }

    private void work(Plan plan, Runnable afterEachRun) {
        for (Turn turn = next(plan); turn != null; turn = next(plan)) {
            long seed = turn.attempt().seed();
            Map<String, Integer> answers = turn.attempt().answers();
            Story story = new Story(false);
            Run run = answers == null
                    ? runner.run(seed, Schedule.of(seed).strategy(), story)
                    : runner.run(seed, answers, story);
            boolean isNumbered = answers == null && runner.numbersReplay();
            add(turn.number(), isNumbered ? Schedule.of(seed) : Schedule.listing(seed, story.departures), run);
            afterEachRun.run();
        }
    }

    private synchronized @Nullable Turn next(Plan plan) {
        while (!isOver && planned < maxRuns) {
            if (goal != Goal.EVERY_OUTPUT
                    && plan.hasTriedEveryLead()
                    && Objects.requireNonNull(coverage).hasVariedEveryChoice()
                    && System.nanoTime() - start >= patience.toNanos()) {
                ranOutOfPatience = true;
                return null;
            }
            Attempt attempt = plan.next();
            if ((planned++ - 1) % shares == share - 1) {
                return new Turn(planned, attempt);
            }
        }
        return null;
    }

    private synchronized void add(int number, Schedule schedule, Run run) {
        runs++;
        if (run.isTooSlow()) {
            tooSlow++;
            return;
        }
        if (coverage != null) {
            coverage.add(run.story());
        }
        Outcome outcome = run.outcome();
        if (outcome.failed() && run.realTime().compareTo(Shrinker.MAX_TIME) > 0) {
            unrepeatable.put(number, run.story());
        }
        List<@Nullable Object> key = Arrays.<@Nullable Object>asList(
                outcome.failure(), outcome.failedTests().keySet(), goal == Goal.EVERY_OUTPUT ? outcome.output() : null);
        results.merge(key, new Result(number, schedule, outcome, 1), (known, added) -> {
            Result first = known.number() < added.number() ? known : added;
            return new Result(first.number(), first.schedule(), first.outcome(), known.runs() + 1);
        });
        isOver |= outcome.failed() && goal == Goal.FIRST_FAILURE;
    }

    public synchronized int runs() {
        return runs;
    }

    /** In the order of their first runs. */
    public synchronized List<Result> results() {
        return results.values().stream()
                .sorted(Comparator.comparingInt(Result::number))
                .toList();
    }

    public Optional<Result> firstFailure() {
        return results().stream().filter(result -> result.outcome().failed()).findFirst();
    }

    /** How much was tried, in sentences for the user. */
    public synchronized String coverage() {
        if (hasOneOrder) {
            return "It can run in only one order.";
        }
        return Objects.toString(coverage, "The usual order was not among them.")
                + (ranOutOfPatience ? " Stopped early, as its runs are slow and every choice had been tried." : "")
                + (tooSlow == 0
                        ? ""
                        : " Left out " + tooSlow + (tooSlow == 1 ? " run whose" : " runs whose")
                                + " delays used up a test runner's time limit.");
    }

    /** Finds the least that it takes to fail in the same way, and says why. */
    public Finding explain(Result failed) {
        return explain(
                failed,
                outcome -> Objects.equals(outcome.failure(), failed.outcome().failure()));
    }

    /** The same for one of the things that went wrong in a run. */
    public Finding explain(Result failed, Predicate<Outcome> failsAlike) {
        if (failed.number() == 1 && firstSeed == 0) {
            return new Finding(failed.schedule(), failed.outcome(), "It fails in the usual order.\n");
        }
        Story slow = unrepeatable.get(failed.number());
        if (slow != null) {
            return new Finding(
                    failed.schedule(),
                    failed.outcome(),
                    slow.departures.isEmpty()
                            ? "It fails in the usual order.\n"
                            : "The run was too slow to simplify, so it may need fewer departures than these.\n"
                                    + new Explanation(usualStory, slow));
        }
        return new Shrinker(runner, failed, failsAlike).shrink();
    }
}
