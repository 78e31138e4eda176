package dev.gyre.bench.loop;

import io.activej.eventloop.Eventloop;
import io.activej.promise.Promise;
import io.activej.promise.SettablePromise;
import io.activej.reactor.schedule.ScheduledRunnable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

final class ActiveJLoop implements Contestant<ScheduledRunnable> {
    private final ExecutorService pool = Executors.newFixedThreadPool(POOL_THREADS);
    private final Eventloop loop;
    private long skipped;

    ActiveJLoop() {
        loop = Eventloop.builder()
                .withTimeProvider(() -> System.currentTimeMillis() + skipped)
                .build();
        loop.keepAlive(true);
        new Thread(loop, "activej").start();
    }

    @Override
    public void post(Runnable task) {
        loop.execute(task);
    }

    @Override
    public void defer(Runnable task) {
        loop.post(task);
    }

    @Override
    public void deferPastPoll(Runnable task) {
        loop.postNext(task);
    }

    @Override
    public void awaitPending(Integer value, Consumer<Integer> next) {
        SettablePromise<Integer> pending = new SettablePromise<>();
        pending.whenResult(next::accept);
        loop.post(() -> pending.set(value));
    }

    @Override
    public void offload(Integer value, Consumer<Integer> next) {
        Promise.ofBlocking(pool, () -> value).whenResult(next::accept);
    }

    @Override
    public ScheduledRunnable setTimer(long millis, Runnable task) {
        return loop.delay(millis, task);
    }

    @Override
    public void cancelTimer(ScheduledRunnable timer) {
        timer.cancel();
    }

    @Override
    public void skipTime(long millis) {
        skipped += millis;
    }

    @Override
    public void close() {
        pool.shutdown();
        loop.breakEventloop();
    }
}
