package dev.gyre.flow;

import dev.gyre.Deferred;
import dev.gyre.EventLoop;
import dev.gyre.Promise;
import java.util.ArrayDeque;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Promises that wait for the same event. Each can be cancelled without touching the others. */
final class Waiters {
    private final EventLoop loop;
    private final ArrayDeque<Deferred<@Nullable Void>> waiting = new ArrayDeque<>(1);

    Waiters(EventLoop loop) {
        this.loop = loop;
    }

    /** Tells the listener of either outcome. Cancelling the result stops listening. */
    static <T extends @Nullable Object> Promise<?> watch(
            Promise<T> promise, BiConsumer<@Nullable T, @Nullable Throwable> listener) {
        return promise.handle((value, error) -> {
            listener.accept(value, error);
            return true;
        });
    }

    Promise<@Nullable Void> add() {
        Deferred<@Nullable Void> waiter = loop.deferred();
        waiting.add(waiter);
        return waiter.onCancel(() -> waiting.remove(waiter));
    }

    void settleAll(@Nullable Throwable error) {
        while (!waiting.isEmpty()) {
            waiting.remove().settle(null, error);
        }
    }
}
