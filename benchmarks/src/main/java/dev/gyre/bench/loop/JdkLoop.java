package dev.gyre.bench.loop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

@SuppressWarnings("FutureReturnValueIgnored")
final class JdkLoop implements Contestant<Future<?>> {
    private final ExecutorService pool = Executors.newFixedThreadPool(POOL_THREADS);
    private final ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(1);

    JdkLoop() {
        loop.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void post(Runnable task) {
        loop.execute(task);
    }

    @Override
    public void defer(Runnable task) {
        loop.execute(task);
    }

    @Override
    public void awaitPending(Integer value, Consumer<Integer> next) {
        CompletableFuture<Integer> pending = new CompletableFuture<>();
        pending.thenAccept(next);
        loop.execute(() -> pending.complete(value));
    }

    @Override
    public void offload(Integer value, Consumer<Integer> next) {
        CompletableFuture.supplyAsync(() -> value, pool).thenAcceptAsync(next, loop);
    }

    @Override
    public Future<?> setTimer(long millis, Runnable task) {
        return loop.schedule(task, millis, TimeUnit.MILLISECONDS);
    }

    @Override
    public void cancelTimer(Future<?> timer) {
        timer.cancel(false);
    }

    @Override
    public void close() {
        pool.shutdown();
        loop.shutdownNow();
    }
}
