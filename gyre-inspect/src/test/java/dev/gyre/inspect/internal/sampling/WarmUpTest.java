package dev.gyre.inspect.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.ScriptProbe;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    private static final Duration PERIOD = Duration.ofMillis(5);
    private static final Duration BUDGET = Duration.ofMillis(50);
    private static final int LIBRARY = 100;

    private final WarmUp warmUp = new WarmUp();
    private final Random random = new Random(1);
    private ScriptProbe.Tier tier = ScriptProbe.Tier.COMPILED;
    private boolean watchesClock;
    private int jobsPerSample;

    /** What a task counts for, whose time falls at random on that many functions. */
    private Duration task(int millis, String file, int functions) {
        long counted = 0;
        for (int spent = 0; spent < millis; spent += (int) PERIOD.toMillis()) {
            int function = random.nextInt(functions);
            List<CallSite> stack = List.of(new CallSite("f" + function, file, function + 1));
            Sample sample = new Sample();
            sample.wall = PERIOD.toNanos();
            sample.cpu = PERIOD.toNanos();
            sample.jobs = jobsPerSample;
            sample.clockComparer = watchesClock ? stack.get(0) : null;
            sample.script = new ScriptProbe.Stack(stack, stack, false, false, null, false, false, tier);
            warmUp.judge(sample);
            counted += sample.ownCpu;
        }
        return Duration.ofNanos(counted);
    }

    @Test
    void excusesALibraryThatSpeedsUp() {
        for (int millis : new int[] {700, 350, 250, 200, 150, 120, 100, 90, 80, 70}) {
            assertThat(task(millis, "library.js", LIBRARY)).isLessThan(BUDGET);
        }
    }

    @Test
    void holdsALongFirstCallAgainstALibrary() {
        assertThat(task(4000, "library.js", LIBRARY)).isGreaterThan(BUDGET);
    }

    @Test
    void holdsOneHotFunctionToAccountSooner() {
        assertThat(task(350, "app.js", 1)).isGreaterThan(BUDGET);
    }

    @Test
    void countsTinyJobsAndDoesNotTimeThem() {
        jobsPerSample = 250;
        assertThat(task(500, "short.js", 1)).isEqualTo(Duration.ofMillis(25));
        assertThat(task(2300, "long.js", 1)).isGreaterThan(BUDGET);
    }

    @Test
    void countsCompiledCodeInFull() {
        tier = ScriptProbe.Tier.OPTIMIZED;
        assertThat(task(60, "library.js", LIBRARY)).isEqualTo(Duration.ofMillis(60));
    }

    @Test
    void countsATenthOfTheInterpretersTimeHoweverLongItHasRun() {
        tier = ScriptProbe.Tier.INTERPRETED;
        task(5000, "app.js", 1);
        assertThat(task(200, "app.js", 1)).isEqualTo(Duration.ofMillis(20));
    }

    @Test
    void countsALoopOnTheClockInFull() {
        watchesClock = true;
        assertThat(task(60, "app.js", 1)).isEqualTo(Duration.ofMillis(60));
    }

    @Test
    void stopsExcusingCodeThatStaysSlowButNotWhatIsNew() {
        task(20_000, "library.js", 10);
        assertThat(task(60, "library.js", 10)).isEqualTo(Duration.ofMillis(60));
        assertThat(task(700, "another.js", LIBRARY)).isLessThan(BUDGET);
    }
}
