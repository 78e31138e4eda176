package dev.gyre.inspect.explore;

import dev.gyre.inspect.explore.Story.Departure;
import dev.gyre.observe.Chooser.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a failing seed into the fewest and smallest departures from the usual order that fail in the same way. */
public final class Shrinker {
    private static final int MAX_RUNS = 1_000;
    private static final Duration MAX_TIME = Duration.ofSeconds(30);
    /** A longer list is no use on a command line. */
    private static final int MAX_LISTED = 40;
    /** 1, 2, 5, 10 and so on, up to the longest delay in microseconds. */
    private static final int[] ROUND_DELAYS = IntStream.iterate(1, power -> power * 10)
            .limit(9)
            .flatMap(power -> IntStream.of(power, 2 * power, 5 * power))
            .toArray();

    /** @param explanation paragraphs for the user */
    public record Finding(Schedule schedule, Outcome outcome, String explanation) {}

    private record Run(Story story, Outcome outcome) {}

    private final Subject subject;
    private final long seed;
    private final Outcome failure;
    private final long start = System.nanoTime();
    private int runs;
    private Run best;

    private Shrinker(Subject subject, long seed, Outcome failure) {
        this.subject = subject;
        this.seed = seed;
        this.failure = failure;
        this.best = run(Schedule.of(seed).strategy(), new Story());
    }

    public static Finding shrink(Subject subject, Search.Result failed) {
        if (failed.seed() == 0) {
            return new Finding(Schedule.of(0), failed.outcome(), "It fails in the usual order.\n");
        }
        return new Shrinker(subject, failed.seed(), failed.outcome()).shrink();
    }

    private Finding shrink() {
        if (!failsAlike(best)) {
            return unshrunk("The same seed did not fail in the same way again. The program depends on something outside"
                    + " the schedule, such as files that an earlier run left, a worker or another process.\n");
        }
        Run usual = replay(List.of());
        if (failsAlike(usual)) {
            return unshrunk("It now fails in the usual order too. The cause is not the order, but Math.random() or"
                    + " something that an earlier run left behind.\n");
        }
        dropDepartures();
        mergeDelays();
        shortenDelays();
        List<Departure> left = departures();
        Schedule schedule = left.size() > MAX_LISTED
                ? Schedule.of(seed)
                : Schedule.listing(seed, left.stream().collect(Collectors.toMap(Departure::place, Departure::answer)));
        return new Finding(schedule, best.outcome(), new Explanation(usual.story(), best.story()).toString());
    }

    private Finding unshrunk(String why) {
        return new Finding(Schedule.of(seed), failure, why);
    }

    private List<Departure> departures() {
        return best.story().departures;
    }

    /** Delta debugging: drops halves, then quarters, and so on, until no single one can go. */
    private void dropDepartures() {
        int size = (departures().size() + 1) / 2;
        while (size > 0 && hasBudget()) {
            boolean dropped = false;
            for (int from = 0; from < departures().size() && departures().size() > 1 && hasBudget(); ) {
                List<Departure> fewer = new ArrayList<>(departures());
                fewer.subList(from, Math.min(from + size, fewer.size())).clear();
                if (adopt(fewer)) {
                    dropped = true;
                } else {
                    from += size;
                }
            }
            size = size > 1 ? (size + 1) / 2 : dropped ? 1 : 0;
        }
    }

    /** Several delays that add up to a race can often be one. */
    private void mergeDelays() {
        List<Departure> delays = departures().stream().filter(Shrinker::isDelay).toList();
        List<Departure> others =
                departures().stream().filter(each -> !isDelay(each)).toList();
        int total = (int) Math.min(
                Integer.MAX_VALUE, delays.stream().mapToLong(Departure::answer).sum());
        for (int index = 0; delays.size() > 1 && index < delays.size() && hasBudget(); index++) {
            List<Departure> merged = new ArrayList<>(others);
            merged.add(withAnswer(delays.get(index), total));
            if (adopt(merged)) {
                dropDepartures();
                return;
            }
        }
    }

    private void shortenDelays() {
        for (int index = 0; index < departures().size(); index++) {
            int low = 0;
            int high = ROUND_DELAYS.length;
            while (low < high
                    && index < departures().size()
                    && isDelay(departures().get(index))
                    && hasBudget()) {
                int middle = (low + high) / 2;
                List<Departure> shorter = new ArrayList<>(departures());
                Departure old = shorter.set(index, withAnswer(shorter.get(index), ROUND_DELAYS[middle]));
                if (ROUND_DELAYS[middle] >= old.answer() || adopt(shorter)) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
        }
    }

    private static boolean isDelay(Departure departure) {
        Point point = departure.question().point();
        return point == Point.JOB_START
                || point == Point.JOB_RESULT
                || point == Point.SOCKET
                || point == Point.LATE_TIMER;
    }

    private static Departure withAnswer(Departure departure, int answer) {
        return new Departure(departure.question(), departure.place(), answer);
    }

    private boolean adopt(List<Departure> candidate) {
        Run run = replay(candidate);
        boolean fails = failsAlike(run);
        if (fails) {
            best = run;
        }
        return fails;
    }

    private Run replay(List<Departure> departures) {
        Map<String, Integer> answers = new HashMap<>();
        departures.forEach(departure -> answers.put(departure.question().id(), departure.answer()));
        Story story = new Story();
        return run(
                (choice, place, source) -> answers.getOrDefault(story.question().id(), 0), story);
    }

    private Run run(Strategy strategy, Story story) {
        runs++;
        return new Run(story, subject.run(new Trial(seed, strategy, story)::applyTo));
    }

    private boolean failsAlike(Run run) {
        return Objects.equals(run.outcome().failure(), failure.failure());
    }

    private boolean hasBudget() {
        return runs < MAX_RUNS && System.nanoTime() - start < MAX_TIME.toNanos();
    }
}
