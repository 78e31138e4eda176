package dev.gyre.flow;

import dev.gyre.poll.Hold;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Gives a stream's items to a subscriber. It reads one item ahead, so that the end needs no demand. */
@SuppressWarnings("FutureReturnValueIgnored")
final class StreamSubscription<T> implements Flow.Subscription {
    private final ReadStream<T> stream;
    private final Hold hold;
    private final Runnable withdrawFromLoop;
    /** Whoever takes the subscriber out sends its last signal. */
    private final AtomicReference<Flow.@Nullable Subscriber<? super T>> subscriber = new AtomicReference<>();

    private volatile boolean loopEnded;
    private volatile boolean cancelled;
    private @Nullable Throwable misuse;
    private boolean begun;
    private long demand;
    private @Nullable T ahead;

    StreamSubscription(ReadStream<T> stream) {
        this.stream = stream;
        this.hold = stream.loop.hold("Flow.Publisher");
        this.withdrawFromLoop = stream.loop.onEnd(this::abandon);
    }

    /** {@code onSubscribe} runs on the caller's thread, and no other signal is sent until it has returned. */
    void start(Flow.Subscriber<? super T> next) {
        next.onSubscribe(this);
        subscriber.set(next);
        Flows.signal(stream.loop, this::begin);
        if (loopEnded) {
            abandon();
        }
    }

    private void begin() {
        begun = true;
        if (cancelled || misuse != null) {
            finish(misuse);
        } else {
            readNext();
        }
    }

    @Override
    public void request(long count) {
        Flows.signal(stream.loop, () -> {
            if (count > 0) {
                demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
                emit();
                return;
            }
            misuse = new IllegalArgumentException("A non-positive subscription request (rule 3.9): " + count);
            if (begun) {
                finish(misuse);
            }
        });
    }

    @Override
    public void cancel() {
        cancelled = true;
        Flows.signal(stream.loop, () -> finish(null));
    }

    private void readNext() {
        Waiters.watch(stream.read(), (item, error) -> {
            ahead = item;
            if (item == null) {
                finish(error);
            } else {
                emit();
            }
        });
    }

    private void emit() {
        T item = ahead;
        Flow.Subscriber<? super T> target = subscriber.get();
        if (item != null && demand > 0 && target != null && !cancelled) {
            ahead = null;
            demand--;
            target.onNext(item);
            // As a task, so that endless demand on a stream that never waits cannot starve the loop.
            Flows.signal(stream.loop, this::readNext);
        }
    }

    private void finish(@Nullable Throwable error) {
        hold.close();
        withdrawFromLoop.run();
        ahead = null;
        stream.cancel();
        tell(error);
    }

    private void abandon() {
        loopEnded = true;
        tell(new CancellationException("The loop ended before the stream did."));
    }

    private void tell(@Nullable Throwable error) {
        Flow.Subscriber<? super T> target = subscriber.getAndSet(null);
        if (target == null || cancelled) {
            return;
        }
        if (error == null) {
            target.onComplete();
        } else {
            target.onError(error);
        }
    }
}
