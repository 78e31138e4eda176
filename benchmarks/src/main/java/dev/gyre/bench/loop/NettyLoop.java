package dev.gyre.bench.loop;

import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.FutureListener;
import io.netty.util.concurrent.Promise;
import io.netty.util.concurrent.Ticker;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

@SuppressWarnings("FutureReturnValueIgnored")
final class NettyLoop implements Contestant<Future<?>> {
    private final SkippingTicker clock = new SkippingTicker();
    private final ExecutorService pool = Executors.newFixedThreadPool(POOL_THREADS);
    private final SingleThreadIoEventLoop loop =
            new SingleThreadIoEventLoop(null, new DefaultThreadFactory("netty"), NioIoHandler.newFactory()) {
                @Override
                public Ticker ticker() {
                    return clock;
                }
            };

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
        Promise<Integer> pending = loop.newPromise();
        pending.addListener((FutureListener<Integer>) done -> next.accept(done.getNow()));
        loop.execute(() -> pending.setSuccess(value));
    }

    @Override
    public void offload(Integer value, Consumer<Integer> next) {
        Promise<Integer> result = loop.newPromise();
        result.addListener((FutureListener<Integer>) done -> next.accept(done.getNow()));
        pool.execute(() -> result.setSuccess(value));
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
    public void skipTime(long millis) {
        clock.skipped += TimeUnit.MILLISECONDS.toNanos(millis);
    }

    @Override
    public void close() {
        pool.shutdown();
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private static final class SkippingTicker implements Ticker {
        private long skipped;

        @Override
        public long initialNanoTime() {
            return Ticker.systemTicker().initialNanoTime();
        }

        @Override
        public long nanoTime() {
            return Ticker.systemTicker().nanoTime() + skipped;
        }

        @Override
        public void sleep(long delay, TimeUnit unit) throws InterruptedException {
            unit.sleep(delay);
        }
    }
}
