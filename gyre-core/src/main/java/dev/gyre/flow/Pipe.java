package dev.gyre.flow;

import dev.gyre.Deferred;
import dev.gyre.Promise;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Moves items from one stream to another. Every failure aborts the target, whose closing settles the result. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Pipe<T> {
    /** Items moved before the loop gets a turn, so that two streams that never wait cannot starve it. */
    private static final int BURST = 1024;

    private final ReadStream<T> from;
    private final WriteStream<? super T> to;
    private int leftInBurst = BURST;

    Pipe(ReadStream<T> from, WriteStream<? super T> to) {
        this.from = from;
        this.to = to;
    }

    Promise<@Nullable Void> start() {
        Deferred<@Nullable Void> result = from.loop.deferred();
        result.onCancel(() -> to.abort(new CancellationException("The pipe was cancelled.")));
        Waiters.watch(to.closed(), (none, error) -> {
            if (error == null) {
                from.cancel();
            } else {
                from.cancel(error);
            }
            result.settle(null, error);
        });
        from.loop.queueMicrotask(this::pump);
        return result;
    }

    private void pump() {
        while (!to.isClosed()) {
            if (to.needsDrain()) {
                Waiters.watch(to.drain(), (none, error) -> pump());
                return;
            }
            if (--leftInBurst < 0) {
                leftInBurst = BURST;
                from.loop.setImmediate(this::pump);
                return;
            }
            T item = from.poll();
            if (item == null) {
                Waiters.watch(from.read(), this::arrived);
                return;
            }
            write(item);
        }
    }

    private void arrived(@Nullable T item, @Nullable Throwable error) {
        if (error != null) {
            to.abort(error);
        } else if (item == null) {
            to.endQuietly();
        } else {
            write(item);
            pump();
        }
    }

    private void write(T item) {
        try {
            to.writeQuietly(item);
        } catch (RuntimeException refused) {
            to.abort(refused);
        }
    }
}
