package dev.gyre.junit.timing;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import dev.gyre.junit.TestLoop;
import dev.gyre.junit.VirtualTime;
import dev.gyre.time.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

@VirtualTime
class TimersTest {
    @Test
    void delaysAreWholeMillisecondsAndAtLeastOne(TestLoop test, EventLoop loop) {
        loop.setTimeout(test.recordsTime("fraction"), Duration.ofNanos(2_900_000));
        loop.setTimeout(test.recordsTime("negative"), ofMillis(-5));
        loop.setTimeout(test.recordsTime("zero"), Duration.ZERO);
        loop.setTimeout(test.records("never"), ChronoUnit.FOREVER.getDuration()).unref();
        test.runUntilIdle();
        test.assertOrder("negative@1", "zero@1", "fraction@2");
    }

    @Test
    void aNewTimerReadsTheClock(TestLoop test, EventLoop loop) {
        test.block(ofMillis(100));
        loop.setTimeout(test.recordsTime("timer"), ofMillis(10));
        test.runUntilIdle();
        test.assertOrder("timer@110");
    }

    @Test
    void noTimerIsEarlyHoweverOftenTheLoopWakes(TestLoop test, EventLoop loop) {
        loop.setTimeout(test.recordsTime("timer"), ofMillis(3));
        for (int wakes = 0; wakes < 29; wakes++) {
            test.advance(Duration.ofNanos(100_000));
        }
        test.assertOrder();
        test.advance(Duration.ofNanos(100_000));
        test.assertOrder("timer@3");
    }

    @Test
    void dueTimersRunListByList(TestLoop test, EventLoop loop) {
        loop.setTimeout(test.records("a"), ofMillis(100));
        loop.setTimeout(test.records("b"), ofMillis(150));
        test.block(ofMillis(80));
        loop.setTimeout(test.records("c"), ofMillis(100));
        test.block(ofMillis(200));
        test.runUntilIdle();
        test.assertOrder("a", "c", "b");
    }

    @Test
    void anIntervalIsTimedFromItsStartAndDropsMissedRuns(TestLoop test, EventLoop loop) {
        Timer interval = loop.setInterval(
                () -> {
                    test.recordsTime("run").run();
                    test.block(ofMillis(test.order().size() == 2 ? 35 : 4));
                },
                ofMillis(10));
        loop.setTimeout(interval::cancel, ofMillis(70));
        test.runUntilIdle();
        test.assertOrder("run@10", "run@20", "run@55", "run@65");
    }

    @Test
    void refreshRevivesAFiredTimerButNotACancelledOne(TestLoop test, EventLoop loop) {
        Timer fired = loop.setTimeout(test.recordsTime("fired"), ofMillis(5));
        Timer cancelled = loop.setTimeout(test.recordsTime("cancelled"), ofMillis(5));
        cancelled.cancel();
        loop.setTimeout(() -> List.of(fired, cancelled).forEach(Timer::refresh), ofMillis(20));
        test.runUntilIdle();
        test.assertOrder("fired@5", "fired@25");
    }

    @Test
    void virtualTimeRunsMicrotasksAndTheirTimersBetweenDeadlines(TestLoop test, EventLoop loop) {
        loop.setInterval(test.recordsTime("interval"), ofMillis(40)).unref();
        loop.delay(ofMillis(10)).thenCompose(none -> loop.delay(ofMillis(50))).andFinally(test.recordsTime("chained"));
        loop.delay(ofMillis(90)).andFinally(test.recordsTime("last"));
        test.runUntilIdle();
        test.assertOrder("interval@40", "chained@60", "interval@80", "last@90");
    }

    @Test
    void manyDurationsFireByExpiryAndThenByAge(TestLoop test, EventLoop loop) {
        record Set(int order, long deadline, Timer timer) {}
        Random random = new Random(7);
        List<Set> kept = new ArrayList<>();
        List<Integer> fired = new ArrayList<>();
        random.ints(1000, 21_000).distinct().limit(20_000).forEachOrdered(millis -> {
            int order = millis;
            test.block(ofMillis(random.nextInt(50) == 0 ? 1 : 0));
            long deadline = loop.now() / 1_000_000 + millis;
            kept.add(new Set(order, deadline, loop.setTimeout(() -> fired.add(order), ofMillis(millis))));
            if (random.nextInt(3) == 0) {
                kept.remove(random.nextInt(kept.size())).timer().cancel();
            }
            if (millis == 1000) {
                // Blocks, so that thousands of lists fall due in one phase.
                loop.setTimeout(() -> test.block(ofMillis(8000)), ofMillis(999));
            }
        });
        test.runUntilIdle();
        kept.sort(Comparator.comparingLong(Set::deadline));
        assertThat(fired).isEqualTo(kept.stream().map(Set::order).toList());
    }
}
