package dev.gyre.parallel;

import dev.gyre.EventLoop;
import dev.gyre.LoopBuilder;
import dev.gyre.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loops on threads of their own, which run until the group is closed. Any thread may use it. */
public final class LoopGroup implements AutoCloseable {
    private final List<EventLoop> loops;
    private final AtomicInteger turn = new AtomicInteger();

    private LoopGroup(List<EventLoop> loops) {
        this.loops = List.copyOf(loops);
    }

    /** One loop for each core. */
    public static LoopGroup start() {
        return start(Runtime.getRuntime().availableProcessors());
    }

    public static LoopGroup start(int size) {
        return start(size, EventLoop.builder());
    }

    /** Every loop gets these settings, so an observer or error handler among them is called from several threads. */
    public static LoopGroup start(int size, LoopBuilder settings) {
        if (size < 1) {
            throw new IllegalArgumentException("A group has at least one loop, not " + size + ".");
        }
        List<EventLoop> loops = new ArrayList<>();
        try {
            while (loops.size() < size) {
                loops.add(settings.start("gyre-loop-" + loops.size()));
            }
        } catch (RuntimeException | Error failure) {
            loops.forEach(EventLoop::close);
            throw failure;
        }
        return new LoopGroup(loops);
    }

    public List<EventLoop> loops() {
        return loops;
    }

    /** Runs work on the next loop in turn. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(
            Function<EventLoop, ? extends Promise<? extends T>> work) {
        EventLoop loop = loops.get(Math.floorMod(turn.getAndIncrement(), loops.size()));
        return loop.submit(() -> work.apply(loop));
    }

    /** Runs work on every loop. The result comes once all have settled, and has their values in the loops' order. */
    public <T extends @Nullable Object> CompletableFuture<List<T>> onEach(
            Function<EventLoop, ? extends Promise<? extends T>> work) {
        List<CompletableFuture<T>> parts = new ArrayList<>();
        for (EventLoop loop : loops) {
            parts.add(loop.submit(() -> work.apply(loop)));
        }
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> parts.stream().map(CompletableFuture::join).toList());
    }

    /** Stops every loop and, unless called from one of them, waits until all have ended. */
    @Override
    public void close() {
        loops.forEach(EventLoop::stop);
        if (loops.stream().noneMatch(EventLoop::isLoopThread)) {
            loops.forEach(EventLoop::close);
        }
    }
}
