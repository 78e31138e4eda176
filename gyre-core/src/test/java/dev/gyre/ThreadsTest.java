package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Posts and futures from other threads. */
class ThreadsTest extends LoopTest {
    @Test
    void postsRunOnTheLoopInEachThreadsOrder() throws InterruptedException {
        int[] next = new int[8];
        try (EventLoop loop = builder.start("loop")) {
            List<Thread> senders = IntStream.range(0, next.length)
                    .mapToObj(sender -> new Thread(() -> IntStream.range(0, 5000)
                            .forEach(n -> loop.execute(() -> {
                                next[sender] += loop.isLoopThread() && next[sender] == n ? 1 : 0;
                            }))))
                    .toList();
            senders.forEach(Thread::start);
            for (Thread sender : senders) {
                sender.join();
            }
        }
        assertThat(next).containsOnly(5000);
    }

    @Test
    void aFullInboxRefusesPostsButNotCompletions() {
        builder.inboxCapacity(4).run(loop -> {
            List.of("a", "b", "c", "d").forEach(name -> loop.execute(logs(name)));
            assertThatThrownBy(() -> loop.execute(logs("refused")))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("full");
            logOutcome(loop.from(CompletableFuture.completedFuture("completion")));
        });
        assertThat(log).containsExactlyInAnyOrder("a", "b", "c", "d", "completion");
    }

    @Test
    void aPostThatPostsItselfDoesNotStarveTheOtherPhases() {
        run(loop -> {
            loop.setImmediate(logs("immediate"));
            loop.execute(() -> loop.execute(logs("second post")));
        });
        assertThat(log).containsExactly("immediate", "second post");
    }

    @Test
    void acceptedPostsRunEvenIfTheLoopFails() {
        EventLoop failing = builder.build();
        assertThatThrownBy(() -> failing.runToEnd(loop -> {
                    loop.execute(this::throwBoom);
                    loop.execute(this::throwBoom);
                    loop.execute(logs("accepted"));
                }))
                .isSameAs(boom);
        assertThat(log).containsExactly("accepted");
        assertThatThrownBy(() -> failing.execute(() -> {}))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("ended");
    }

    @Test
    void whileALoopEndsEachPostIsRefusedOrRuns() throws InterruptedException {
        for (int round = 0; round < 100; round++) {
            EventLoop loop = EventLoop.builder().inboxCapacity(64).start("ending");
            AtomicInteger balance = new AtomicInteger();
            Runnable task = balance::decrementAndGet;
            Thread sender = new Thread(() -> {
                try {
                    while (true) {
                        loop.execute(task);
                        balance.incrementAndGet();
                    }
                } catch (RejectedExecutionException expected) {
                    // Full or ended; either way this post is not owed.
                }
            });
            loop.execute(loop::stop);
            sender.start();
            sender.join();
            loop.close();
            assertThat(balance).hasValue(0);
        }
    }

    @Test
    void aStageHoldsTheLoopAndItsErrorIsUnwrapped() {
        run(loop -> {
            CompletableFuture<String> stage = new CompletableFuture<>();
            logOutcome(loop.from(stage.thenApply(String::trim)));
            log(loop.keptAliveBy());
            loop.setImmediate(new Thread(() -> stage.completeExceptionally(boom))::start);
        });
        assertThat(log).containsExactly("[CompletionStage]", "RuntimeException");
    }

    @Test
    void cancellationCrossesTheBridgesBothWays() {
        CompletableFuture<String> stage = new CompletableFuture<>();
        run(loop -> loop.from(stage).cancel());
        assertThat(stage).isCancelled();

        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        try (EventLoop loop = builder.start("loop")) {
            CompletableFuture<String> call = loop.submit(() -> {
                started.countDown();
                return loop.<String>deferred().onCancel(stopped::countDown);
            });
            await(started);
            assertThat(call.cancel(false)).isTrue();
            await(stopped);
        }
    }

    @Test
    @SuppressWarnings("NullAway") // One piece of work returns null on purpose.
    void theFutureOfSubmitAlwaysCompletes() {
        Error linkage = new NoClassDefFoundError();
        Promise<String> foreign = EventLoop.builder().build().resolved("foreign");
        List<CompletableFuture<String>> futures = new ArrayList<>();
        run(loop -> {
            futures.add(loop.submit(() -> loop.resolved("value")));
            futures.add(loop.submit(() -> loop.rejected(boom)));
            futures.add(loop.submit(() -> {
                throw linkage;
            }));
            futures.add(loop.submit(() -> null));
            futures.add(loop.submit(() -> foreign));
            futures.add(loop.submit(loop::deferred));
            loop.execute(loop::stop);
            futures.add(loop.submit(() -> loop.resolved("after stop")));
        });
        assertThat(futures.get(0)).isCompletedWithValue("value");
        assertThatThrownBy(futures.get(1)::join).hasCause(boom);
        assertThatThrownBy(futures.get(2)::join).hasCause(linkage);
        assertThatThrownBy(futures.get(3)::join).hasMessageContaining("returned null");
        assertThatThrownBy(futures.get(4)::join).hasMessageContaining("another loop");
        assertThatThrownBy(futures.get(5)::join).isInstanceOf(CancellationException.class);
        assertThat(futures.get(6)).isCompletedWithValue("after stop");
    }
}
