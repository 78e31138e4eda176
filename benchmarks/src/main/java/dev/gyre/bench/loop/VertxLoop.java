package dev.gyre.bench.loop;

import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.util.function.Consumer;

final class VertxLoop implements Contestant<Long> {
    private final Vertx vertx =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setWorkerPoolSize(POOL_THREADS));
    private final Context context = vertx.getOrCreateContext();

    @Override
    public void post(Runnable task) {
        context.runOnContext(nothing -> task.run());
    }

    @Override
    public void defer(Runnable task) {
        post(task);
    }

    @Override
    public void awaitPending(Integer value, Consumer<Integer> next) {
        Promise<Integer> pending = Promise.promise();
        pending.future().onSuccess(next::accept);
        context.runOnContext(nothing -> pending.complete(value));
    }

    @Override
    public void offload(Integer value, Consumer<Integer> next) {
        context.executeBlocking(() -> value, false).onSuccess(next::accept);
    }

    @Override
    public Long setTimer(long millis, Runnable task) {
        return vertx.setTimer(millis, id -> task.run());
    }

    @Override
    public void cancelTimer(Long timer) {
        vertx.cancelTimer(timer);
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
