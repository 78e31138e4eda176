package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PromiseTest extends LoopTest {
    private static final int LONG_CHAIN = 100_000;

    @Test
    void reactionsAreMicrotasksInTheOrderOfSubscription() {
        run(loop -> {
            Deferred<String> pending = loop.deferred();
            List.of("a", "b", "c").forEach(name -> pending.thenAccept(value -> log(name + value)));
            loop.resolved("settled").thenAccept(this::log);
            assertThat(pending.resolve("1")).isTrue();
            assertThat(pending.reject(boom)).isFalse();
            log("main");
        });
        assertThat(log).containsExactly("main", "settled", "a1", "b1", "c1");
    }

    @Test
    void eachOperatorTakesAsManyMicrotasksAsInJavaScript() {
        assertThat(hops(loop -> loop.resolved(1).then(n -> n))).isEqualTo(1);
        assertThat(hops(loop -> loop.resolved(1).catching(error -> 0))).isEqualTo(1);
        assertThat(hops(loop -> loop.resolved(1).thenCompose(loop::resolved))).isEqualTo(3);
        assertThat(hops(loop -> loop.resolved(1).andFinally(() -> {}))).isEqualTo(3);
        assertThat(hops(loop -> Promises.all(loop, List.of(loop.resolved(1))))).isEqualTo(1);
        assertThat(hops(loop -> Promises.race(loop, List.of(loop.resolved(1))))).isEqualTo(1);
    }

    private int hops(Function<EventLoop, Promise<?>> make) {
        int[] count = {0};
        run(loop -> countWhilePending(loop, make.apply(loop), count));
        return count[0];
    }

    private static void countWhilePending(EventLoop loop, Promise<?> promise, int[] count) {
        if (promise.isPending()) {
            count[0]++;
            loop.queueMicrotask(() -> countWhilePending(loop, promise, count));
        }
    }

    @Test
    void aThrowRejectsTheDerivedPromiseAndTheOthersStillRun() {
        run(loop -> {
            Promise<Integer> source = loop.resolved(1);
            logOutcome(source.thenAccept(n -> throwBoom()).then(none -> "skipped"));
            source.thenAccept(this::log);
        });
        assertThat(log).containsExactly("1", "RuntimeException");
    }

    @Test
    void catchRecoversAndFinallyPassesTheOutcomeOn() {
        run(loop -> {
            logOutcome(loop.<String>rejected(boom).catching(error -> "caught"));
            logOutcome(loop.<String>rejected(boom).catchingCompose(error -> loop.resolved("followed")));
            logOutcome(loop.resolved("kept").andFinally(() -> {}));
            logOutcome(loop.rejected(new AssertionError()).andFinally(() -> {}));
            logOutcome(loop.resolved("lost").andFinally(this::throwBoom));
        });
        assertThat(log).containsExactly("caught", "RuntimeException", "followed", "kept", "AssertionError");
    }

    @Test
    void longChainsDoNotOverflowTheStack() {
        run(loop -> {
            Deferred<Integer> fulfilled = loop.deferred();
            Deferred<Integer> rejected = loop.deferred();
            logOutcome(chain(fulfilled));
            logOutcome(chain(rejected));
            logOutcome(countDown(loop, LONG_CHAIN));
            fulfilled.resolve(0);
            rejected.reject(boom);
        });
        assertThat(log).containsExactly("100000", "RuntimeException", "done");
    }

    private static Promise<Integer> chain(Promise<Integer> first) {
        Promise<Integer> last = first;
        for (int link = 0; link < LONG_CHAIN; link++) {
            last = last.then(n -> n + 1);
        }
        return last;
    }

    private static Promise<String> countDown(EventLoop loop, int left) {
        return left == 0 ? loop.resolved("done") : loop.resolved(left - 1).thenCompose(n -> countDown(loop, n));
    }

    @Test
    void anUnhandledRejectionEndsTheLoopBeforeTheNextTask() {
        assertThatThrownBy(() -> run(loop -> {
                    Promise<String> rejected = loop.rejected(boom);
                    loop.setImmediate(() -> logOutcome(rejected));
                }))
                .isInstanceOf(UnhandledRejectionException.class)
                .hasCause(boom);
        assertThat(log).isEmpty();
    }

    @Test
    void aHandlerAddedInTheSameCheckpointIsInTime() {
        run(loop -> {
            Promise<String> first = loop.rejected(boom);
            logOutcome(loop.rejected(boom));
            loop.queueMicrotask(() -> loop.nextTick(() -> logOutcome(first)));
        });
        assertThat(log).containsExactly("RuntimeException", "RuntimeException");
    }

    @Test
    void aPromiseFollowsNeitherItselfNorAnotherLoops() {
        Promise<Integer> foreign = EventLoop.builder().build().resolved(1);
        run(loop -> {
            List<Promise<Integer>> self = new ArrayList<>();
            self.add(loop.resolved(1).thenCompose(n -> self.get(0)));
            logOutcome(self.get(0));
            logOutcome(loop.resolved(1).thenCompose(n -> foreign));
            assertThatThrownBy(() -> Promises.all(loop, List.of(foreign))).hasMessageContaining("another loop");
        });
        assertThat(log).containsExactly("IllegalArgumentException", "IllegalArgumentException");
    }

    @Test
    void combinatorsDecideAsInJavaScript() {
        run(loop -> {
            Promise<String> slow = loop.delay(ms(3)).then(none -> "slow");
            Promise<String> fast = loop.delay(ms(2)).then(none -> "fast");
            Promise<String> failed = loop.delay(ms(1)).thenCompose(none -> loop.rejected(boom));
            logOutcome(Promises.all(loop, List.of(slow, fast)));
            logOutcome(Promises.all(loop, List.of(slow, failed)));
            logOutcome(Promises.race(loop, List.of(slow, fast)));
            logOutcome(Promises.any(loop, List.of(failed, slow)));
            logOutcome(Promises.any(loop, List.of(failed, failed)));
            Promises.allSettled(loop, List.of(failed, slow))
                    .thenAccept(all -> log(all.get(0).error() + " " + all.get(1).value()));
        });
        assertThat(log)
                .containsExactly(
                        "RuntimeException", "AllRejectedException", "fast", "[slow, fast]", "slow", boom + " slow");
    }

    @Test
    void combinatorsOfNothing() {
        run(loop -> {
            logOutcome(Promises.all(loop, List.of()));
            logOutcome(Promises.allSettled(loop, List.of()));
            logOutcome(Promises.any(loop, List.of()));
            logOutcome(Promises.race(loop, List.of()));
        });
        assertThat(log).containsExactly("[]", "[]", "AllRejectedException");
    }

    @Test
    void theLoserOfARaceGoesOnAndItsRejectionIsHandled() {
        run(loop -> {
            Deferred<String> loser = loop.deferred();
            logOutcome(Promises.race(loop, List.of(loser, loop.resolved("winner"))));
            loop.setImmediate(() -> log(loser.reject(boom)));
        });
        assertThat(log).containsExactly("winner", "true");
    }
}
