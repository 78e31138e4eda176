package dev.gyre.browser;

import static dev.gyre.policy.Priority.BACKGROUND;
import static dev.gyre.policy.Priority.USER_BLOCKING;
import static dev.gyre.policy.Priority.USER_VISIBLE;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.EventLoop;
import dev.gyre.observe.LoopObserver;
import dev.gyre.observe.ObservedTask;
import dev.gyre.policy.Policy;
import dev.gyre.policy.PostedTask;
import dev.gyre.policy.RenderStep;
import dev.gyre.policy.Scheduled;
import dev.gyre.time.Timer;
import dev.gyre.time.VirtualClock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrowserLoopTest {
    private final VirtualClock clock = new VirtualClock();
    private final List<String> log = new ArrayList<>();
    private final EventLoop loop = EventLoop.builder()
            .policy(Policy.browser())
            .clock(clock)
            .onError(error -> log.add(error.getClass().getSimpleName()))
            .build();
    private final BrowserLoop page = BrowserLoop.of(loop);

    private Runnable say(String text) {
        return () -> log.add(text);
    }

    private Runnable stamp(String text) {
        return () -> log.add(text + "@" + clock.now() / 1_000_000);
    }

    private String run() {
        loop.runToEnd(unused -> {});
        return String.join(" ", log);
    }

    @Test
    void priorityIsStrictAndAgeBreaksTies() {
        page.requestIdleCallback(deadline -> log.add("idle"));
        page.postTask(BACKGROUND, say("background"));
        loop.setTimeout(say("timer"), ZERO);
        page.postTask(USER_VISIBLE, say("visible"));
        page.yieldAt(USER_VISIBLE).then(unused -> log.add("continuation"));
        page.postTask(USER_BLOCKING, () -> loop.queueMicrotask(say("microtask")));
        page.postInput(say("input"));
        assertThat(run()).isEqualTo("input microtask continuation timer visible background idle");
    }

    @Test
    void aMovedTaskKeepsItsAgeAndACancelledOneHoldsNothing() {
        PostedTask old = page.postTask(BACKGROUND, say("old"));
        page.postTask(USER_BLOCKING, say("new"));
        old.setPriority(USER_BLOCKING);
        page.postTask(USER_BLOCKING, ofMinutes(1), say("never")).cancel();
        page.postTask(USER_BLOCKING, ofMillis(7), stamp("delayed"));
        assertThat(run()).isEqualTo("old new delayed@7");
        assertThat(clock.now()).isEqualTo(7_000_000);
    }

    @Test
    void aZeroTimerOvertakesAnOverdueOne() {
        loop.setTimeout(say("overdue"), ofMillis(1));
        clock.advance(ofMillis(5));
        loop.setTimeout(say("zero"), ZERO);
        assertThat(run()).isEqualTo("zero overdue");
    }

    @Test
    void theSeventhNestedTimerIsClampedEvenThroughMicrotasks() {
        nest(1);
        assertThat(run()).isEqualTo("1@0 2@0 3@0 4@0 5@0 6@0 7@4 8@8 fresh@8");
    }

    private void nest(int depth) {
        Runnable next = depth < 8
                ? () -> nest(depth + 1)
                : () -> page.postTask(USER_VISIBLE, () -> loop.setTimeout(stamp("fresh"), ZERO));
        loop.setTimeout(
                () -> {
                    stamp("" + depth).run();
                    loop.queueMicrotask(next);
                },
                ZERO);
    }

    @Test
    void anIntervalKeepsItsGridAndSkipsMissedTicks() {
        Timer interval = loop.setInterval(stamp("t"), ofMillis(20));
        loop.setTimeout(() -> clock.advance(ofMillis(46)), ofMillis(45));
        loop.setTimeout(interval::cancel, ofMillis(125));
        assertThat(run()).isEqualTo("t@20 t@40 t@91 t@100 t@120");
    }

    @Test
    void anUnreferencedTimerHoldsNothingAndARefreshedOneRunsOnce() {
        loop.setInterval(say("never"), ofMinutes(1)).unref();
        Timer timer = loop.setTimeout(stamp("refreshed"), ofMillis(10));
        loop.setTimeout(timer::refresh, ofMillis(5));
        assertThat(run()).isEqualTo("refreshed@15");
    }

    @Test
    void aFrameRunsItsStepsInOrderWithNoTaskBetween() {
        for (RenderStep step : RenderStep.values()) {
            page.onRender(step, say(step.name()));
        }
        List<Scheduled> later = new ArrayList<>();
        page.requestAnimationFrame(time -> {
            log.add("callback@" + time / 1_000_000);
            page.invalidateLayout();
            page.postTask(USER_BLOCKING, say("task"));
            loop.queueMicrotask(later.get(0)::cancel);
        });
        later.add(page.requestAnimationFrame(time -> log.add("cancelled")));
        assertThat(run()).isEqualTo("EVENTS callback@16 LAYOUT RESIZE_OBSERVATION INTERSECTION_OBSERVATION PAINT task");
    }

    @Test
    void aBusyLoopDropsFramesAndReportsTheLongTask() {
        page.setFrameRate(100);
        page.onLongTask(task -> log.add("long " + task.duration().toMillis()));
        page.requestAnimationFrame(time -> log.add("frame@" + time / 1_000_000));
        page.postTask(USER_VISIBLE, () -> {
            clock.advance(ofMillis(30));
            loop.queueMicrotask(() -> clock.advance(ofMillis(35)));
        });
        assertThat(run()).isEqualTo("long 65 frame@60");
        assertThat(page.frameCounts()).isEqualTo(new BrowserLoop.FrameCounts(1, 5, 0));
    }

    @Test
    void onlyAFrameIsRescuedFromAChainOfUrgentTasks() {
        loop.setTimeout(stamp("timer"), ZERO);
        page.requestAnimationFrame(time -> stamp("frame").run());
        for (int link = 0; link < 15; link++) {
            page.postTask(USER_BLOCKING, () -> clock.advance(ofMillis(10)));
        }
        assertThat(run()).isEqualTo("frame@100 timer@150");
    }

    @Test
    void tasksWaitForTheFrameAfterInput() {
        page.postInput(this::askForFrameAndTask);
        assertThat(run()).isEqualTo("frame@16 task@16");
    }

    @Test
    void theWaitForThatFrameEnds() {
        page.setFrameRate(5);
        page.postInput(this::askForFrameAndTask);
        assertThat(run()).isEqualTo("task@50 frame@200");
    }

    private void askForFrameAndTask() {
        page.postTask(USER_BLOCKING, stamp("task"));
        page.requestAnimationFrame(time -> stamp("frame").run());
    }

    @Test
    void anIdlePeriodEndsAtTheNextTimerAndServesOnlyEarlierRequests() {
        loop.setTimeout(stamp("timer"), ofMillis(20));
        page.requestIdleCallback(first -> {
            log.add("left " + first.timeRemaining().toMillis());
            page.requestIdleCallback(
                    second -> log.add("left " + second.timeRemaining().toMillis()));
        });
        assertThat(run()).isEqualTo("left 20 timer@20 left 50");
    }

    @Test
    void anIdleCallbackThatTimesOutIsAnOrdinaryTask() {
        page.requestIdleCallback(idle -> log.add(idle.didTimeout() + " " + idle.timeRemaining()), ofMillis(5));
        page.postTask(USER_VISIBLE, () -> clock.advance(ofMillis(10)));
        page.postTask(BACKGROUND, say("background"));
        assertThat(run()).isEqualTo("true PT0S background");
    }

    @Test
    void aHiddenPageCoalescesTimersAndHasNoFrames() {
        loop.setTimeout(stamp("b"), ofMillis(700));
        page.setHidden(true);
        page.requestAnimationFrame(time -> stamp("frame").run());
        loop.setTimeout(stamp("a"), ofMillis(10));
        loop.setTimeout(stamp("c"), ofMillis(2500));
        loop.setTimeout(() -> page.setHidden(false), ofMillis(1500));
        assertThat(run()).isEqualTo("a@1000 b@1000 frame@2000 c@2500");
    }

    @Test
    void afterFiveMinutesHiddenAnIntervalWakesOnceAMinute() {
        page.setHidden(true);
        Timer interval = loop.setInterval(stamp("t"), ofMillis(100));
        loop.setTimeout(interval::cancel, ofMinutes(7).plusSeconds(30));
        assertThat(run()).endsWith("t@299000 t@300000 t@360000 t@420000");
    }

    @Test
    void aRejectionIsReportedInATaskBehindAnOlderTimer() {
        page.postTask(USER_VISIBLE, () -> {
            loop.rejected(new IllegalStateException());
            loop.setTimeout(say("timer"), ZERO);
        });
        assertThat(run()).isEqualTo("timer UnhandledRejectionException");
    }

    @Test
    void anObserverSeesAForcedLayoutInsideItsTask() {
        page.onRender(RenderStep.LAYOUT, say("layout"));
        loop.observe(new LoopObserver() {
            @Override
            public void started(ObservedTask task) {
                log.add(task.kind().name());
            }
        });
        page.postInput(() -> {
            page.invalidateLayout();
            page.layOutNow();
            page.layOutNow();
        });
        assertThat(run()).isEqualTo("MAIN INPUT FORCED_LAYOUT layout");
        assertThat(page.frameCounts().forcedLayouts()).isOne();
    }

    @Test
    void postsImmediatesAndPoolWorkAreOrdinaryTasks() {
        loop.execute(say("post"));
        loop.setImmediate(() -> loop.offload(() -> "pool").then(log::add));
        page.postTask(USER_BLOCKING, say("urgent"));
        assertThat(run()).isEqualTo("urgent post pool");
    }

    @Test
    void misuseNamesItsCause() {
        assertThatThrownBy(() -> page.setFrameRate(0)).hasMessageContaining("frame rate");
        assertThatThrownBy(() -> BrowserLoop.of(EventLoop.builder().build())).hasMessageContaining("Policy.browser()");
    }
}
