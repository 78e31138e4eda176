package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.time.Timer;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimersTest extends LoopTest {
    @Test
    void delaysAreWholeMillisecondsAndAtLeastOne() {
        run(loop -> {
            loop.setTimeout(logsTime("fraction"), Duration.ofNanos(2_900_000));
            loop.setTimeout(logsTime("negative"), ms(-5));
            loop.setTimeout(logsTime("zero"), Duration.ZERO);
            loop.setTimeout(logs("never"), ChronoUnit.FOREVER.getDuration()).unref();
        });
        assertThat(log).containsExactly("negative@1", "zero@1", "fraction@2");
    }

    @Test
    void aNewTimerReadsTheClock() {
        run(loop -> {
            clock.advance(ms(100));
            loop.setTimeout(logsTime("timer"), ms(10));
        });
        assertThat(log).containsExactly("timer@110");
    }

    @Test
    void noTimerIsEarlyByTheRealClock() {
        List<Long> lateness = new ArrayList<>();
        EventLoop.run(loop -> {
            for (long delay = 1; delay <= 20; delay++) {
                long due = loop.now() / 1_000_000 + delay;
                loop.setTimeout(() -> lateness.add(loop.now() / 1_000_000 - due), ms(delay));
            }
        });
        assertThat(lateness).hasSize(20).allMatch(millis -> millis >= 0);
    }

    @Test
    void dueTimersRunListByList() {
        run(loop -> {
            loop.setTimeout(logs("a"), ms(100));
            loop.setTimeout(logs("b"), ms(150));
            clock.advance(ms(80));
            loop.setTimeout(logs("c"), ms(100));
            clock.advance(ms(200));
        });
        assertThat(log).containsExactly("a", "c", "b");
    }

    @Test
    void anIntervalIsTimedFromItsStartAndDropsMissedRuns() {
        run(loop -> {
            Timer interval = loop.setInterval(
                    () -> {
                        logsTime("run").run();
                        clock.advance(ms(log.size() == 2 ? 35 : 4));
                    },
                    ms(10));
            loop.setTimeout(interval::cancel, ms(70));
        });
        assertThat(log).containsExactly("run@10", "run@20", "run@55", "run@65");
    }

    @Test
    void refreshRevivesAFiredTimerButNotACancelledOne() {
        run(loop -> {
            Timer fired = loop.setTimeout(logsTime("fired"), ms(5));
            Timer cancelled = loop.setTimeout(logsTime("cancelled"), ms(5));
            cancelled.cancel();
            loop.setTimeout(() -> List.of(fired, cancelled).forEach(Timer::refresh), ms(20));
        });
        assertThat(log).containsExactly("fired@5", "fired@25");
    }

    @Test
    void virtualTimeRunsMicrotasksAndTheirTimersBetweenDeadlines() {
        run(loop -> {
            loop.setInterval(logsTime("interval"), ms(40)).unref();
            loop.delay(ms(10)).thenCompose(none -> loop.delay(ms(50))).andFinally(logsTime("chained"));
            loop.delay(ms(90)).andFinally(logsTime("last"));
        });
        assertThat(log).containsExactly("interval@40", "chained@60", "interval@80", "last@90");
    }

    @Test
    void manyDurationsFireByExpiryAndThenByAge() {
        record Set(int order, long deadline, Timer timer) {}
        Random random = new Random(7);
        List<Set> kept = new ArrayList<>();
        List<Integer> fired = new ArrayList<>();
        run(loop -> random.ints(1000, 21_000).distinct().limit(20_000).forEachOrdered(millis -> {
            int order = millis;
            clock.advance(ms(random.nextInt(50) == 0 ? 1 : 0));
            long deadline = loop.now() / 1_000_000 + millis;
            kept.add(new Set(order, deadline, loop.setTimeout(() -> fired.add(order), ms(millis))));
            if (random.nextInt(3) == 0) {
                kept.remove(random.nextInt(kept.size())).timer().cancel();
            }
            if (millis == 1000) {
                // Blocks, so that thousands of lists fall due in one phase.
                loop.setTimeout(() -> clock.advance(ms(8000)), ms(999));
            }
        }));
        kept.sort(Comparator.comparingLong(Set::deadline));
        assertThat(fired).isEqualTo(kept.stream().map(Set::order).toList());
    }

    @Test
    void cancellingLetsGoOfTheCallbackThoughTheTimerIsKept() {
        run(loop -> {
            WeakReference<?>[] captured = new WeakReference<?>[1];
            Timer timer = loop.setTimeout(capturing(captured), ms(1000));
            timer.cancel();
            assertCollected(captured[0]);
            assertThat(timer.isActive()).isFalse();
        });
    }

    private Runnable capturing(WeakReference<?>[] captured) {
        Object payload = new Object();
        captured[0] = new WeakReference<>(payload);
        return () -> log(payload);
    }

    @Test
    void aMillionCancelledTimersLeaveNoMemory() {
        run(loop -> {
            long before = usedHeap();
            List<Timer> timers = new ArrayList<>();
            for (int index = 0; index < 1_000_000; index++) {
                Timer timer = loop.setTimeout(this::throwBoom, ms(1000 + (index % 4 == 0 ? index : 0)));
                timers.add(index % 8 == 0 ? timer.unref() : timer);
            }
            timers.forEach(Timer::cancel);
            timers = List.of();
            assertThat(usedHeap() - before).isLessThan(3_000_000);
            assertThat(loop.keptAliveBy()).isEqualTo(timers);
        });
    }
}
