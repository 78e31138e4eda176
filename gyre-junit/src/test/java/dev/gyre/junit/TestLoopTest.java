package dev.gyre.junit;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.EventLoop;
import dev.gyre.js.JsRuntime;
import dev.gyre.js.ScriptException;
import dev.gyre.time.Timer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@VirtualTime
class TestLoopTest {
    @Test
    void advancingRunsWhatFallsDueAndNoMore(TestLoop test, EventLoop loop) {
        loop.delay(ofSeconds(1)).thenCompose(none -> loop.delay(ofSeconds(1))).andFinally(test.recordsTime("chained"));
        loop.setTimeout(test.recordsTime("unreferenced"), ofSeconds(3)).unref();
        loop.setTimeout(test.recordsTime("later"), ofMillis(3001)).unref();
        test.advance(ofSeconds(3));
        test.assertOrder("chained@2000", "unreferenced@3000");
        assertThat(test.elapsed()).isEqualTo(ofSeconds(3));
    }

    @Test
    void advancingIsNotLimitedWhileTheClockJumps(TestLoop test, EventLoop loop) {
        Timer interval = loop.setInterval(test.records("tick"), ofSeconds(1));
        test.limitCallbacks(10).advance(ofHours(1));
        interval.cancel();
        assertThat(test.order()).hasSize(3600);
    }

    @Test
    void aStepRunsTheJobsOrOneTurn(TestLoop test, EventLoop loop) {
        loop.setTimeout(test.recordsTime("second"), ofMillis(20));
        loop.setTimeout(test.recordsTime("first"), ofMillis(10));
        loop.queueMicrotask(test.records("microtask"));
        for (int steps = 1; steps <= 3; steps++) {
            assertThat(test.step()).isTrue();
            assertThat(test.order()).hasSize(steps);
        }
        assertThat(test.step()).isFalse();
        test.assertOrder("microtask", "first@10", "second@20");
    }

    @Test
    void theClockDoesNotJumpPastPoolWork(TestLoop test, EventLoop loop) {
        assertThat(test.await(loop.offload(() -> "done").timeout(ofMillis(1)))).isEqualTo("done");
        assertThat(test.elapsed()).isZero();
    }

    @Test
    void awaitingThrowsTheReason(TestLoop test, EventLoop loop) {
        IllegalStateException unchecked = new IllegalStateException();
        assertThatThrownBy(() -> test.await(loop.rejected(unchecked))).isSameAs(unchecked);
        assertThatThrownBy(() -> test.await(loop.rejected(new IOException())))
                .isInstanceOf(CompletionException.class)
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void awaitingWhatCannotSettleFails(TestLoop test, EventLoop loop) {
        assertThatThrownBy(() -> test.await(loop.deferred())).hasMessageContaining("nothing left to do");
    }

    @Test
    void anotherThreadsFutureIsAwaitedThroughTheLoop(TestLoop test, EventLoop loop) {
        assertThat(test.await(loop.from(CompletableFuture.supplyAsync(() -> 7))))
                .isEqualTo(7);
    }

    @Test
    void anEndlessIntervalIsNamed(TestLoop test, EventLoop loop) {
        Timer interval = loop.setInterval(() -> {}, ofMillis(250));
        assertThatThrownBy(test::runUntilIdle)
                .hasMessageMatching("(?s).*still busy.*250 ms interval set at TestLoopTest.java:\\d+");
        interval.cancel();
    }

    @Test
    void aWrongOrderFails(TestLoop test, EventLoop loop) {
        loop.setTimeout(test.records("timer"), ZERO);
        loop.nextTick(test.records("tick"));
        test.runUntilIdle();
        assertThatThrownBy(() -> test.assertOrder("timer", "tick")).hasMessageContaining("but was: <[tick, timer]>");
    }

    @Test
    void misuseNamesItsCause(TestLoop test) {
        assertThatThrownBy(() -> test.advance(ofMillis(-1))).hasMessageContaining("zero to 146 years");
        test.loop();
        assertThatThrownBy(() -> test.configure(settings -> {})).hasMessageContaining("already built");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void worksOnATimeoutsThread(TestLoop test) {
        test.await(test.loop().delay(ofHours(1)));
        assertThat(test.elapsed()).isEqualTo(ofHours(1));
    }

    @Test
    void aScriptSharesTheClockAndTheRecord(TestLoop test, EventLoop loop, JsRuntime js) {
        loop.setTimeout(test.records("java"), ofSeconds(30));
        var waited = js.evaluate("""
                const start = Date.now();
                setTimeout(record, 10_000, 'script');
                new Promise((done) => setTimeout(() => done(Date.now() - start), 3_600_000))""", Integer.class);
        assertThat(test.await(waited)).isEqualTo(3_600_000);
        test.assertOrder("script", "java");
        assertThatThrownBy(() -> test.await(js.evaluate("Promise.reject(new Error('no'))", Void.class)))
                .isInstanceOf(ScriptException.class);
    }
}
