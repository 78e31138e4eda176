package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.poll.WorkerPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PoolTest extends LoopTest {
    @Test
    void workRunsOnThePoolAndItsOutcomeOnTheLoop() {
        builder.pool(new WorkerPool(1)).run(loop -> {
            loop.offload(loop::isLoopThread).thenAccept(worked -> log(worked + " " + loop.isLoopThread()));
            logOutcome(loop.offload(() -> {
                Thread.currentThread().interrupt();
                throw new IOException();
            }));
            logOutcome(loop.offload(Thread::interrupted));
        });
        assertThat(log).containsExactly("false true", "IOException", "false");
    }

    @Test
    void noJobWaitsWhileAThreadIsFreeAndNoMoreThreadsStart() {
        builder.pool(new WorkerPool(4)).run(loop -> meet(loop, new CyclicBarrier(4), 100));
        assertThat(log).hasSize(100).containsOnly("4");
    }

    private void meet(EventLoop loop, CyclicBarrier barrier, int rounds) {
        List<Promise<Thread>> jobs = new ArrayList<>();
        for (int job = 0; job < 8; job++) {
            jobs.add(loop.offload(() -> {
                barrier.await();
                return Thread.currentThread();
            }));
        }
        Promises.all(loop, jobs).thenAccept(threads -> {
            log(new HashSet<>(threads).size());
            if (rounds > 1) {
                meet(loop, barrier, rounds - 1);
            }
        });
    }

    @Test
    void cancelledWorkIsSkippedAndHoldsNeitherTheLoopNorVirtualTime() {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        AtomicBoolean ran = new AtomicBoolean();
        builder.pool(new WorkerPool(1)).run(loop -> {
            Promise<?> running = loop.offload(() -> {
                started.countDown();
                release.await();
                return 1;
            });
            loop.offload(() -> ran.getAndSet(true)).cancel();
            await(started);
            running.cancel();
            loop.setTimeout(
                    () -> {
                        log(loop.keptAliveBy());
                        release.countDown();
                        logOutcome(loop.offload(ran::get));
                    },
                    ms(5));
        });
        assertThat(log).containsExactly("[Timeout]", "false");
    }

    @Test
    void virtualTimeWaitsForPoolWork() {
        run(loop -> {
            loop.setTimeout(logsTime("timer"), ms(1));
            loop.offload(() -> 1).andFinally(logsTime("pool"));
        });
        assertThat(log).containsExactly("pool@0", "timer@1");
    }

    @Test
    void asyncContextFollowsEveryKindOfWork() {
        AsyncLocal<String> request = new AsyncLocal<>();
        Runnable logRequest = () -> log(request.get());
        run(loop -> {
            Deferred<String> gate = loop.deferred();
            request.run("r1", () -> {
                loop.nextTick(logRequest);
                loop.queueMicrotask(logRequest);
                loop.setImmediate(logRequest);
                loop.setTimeout(logRequest, ms(1));
                gate.andFinally(logRequest);
                loop.offload(() -> "pool " + request.get()).thenAccept(seen -> log(seen + " " + request.get()));
            });
            loop.queueMicrotask(logRequest);
            request.run("r2", () -> gate.resolve("open"));
        });
        assertThat(log).containsExactlyInAnyOrder("r1", "r1", "r1", "r1", "r1", "pool r1 r1", "null");
    }
}
