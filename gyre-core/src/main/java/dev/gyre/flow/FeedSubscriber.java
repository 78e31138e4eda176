package dev.gyre.flow;

import dev.gyre.EventLoop;
import dev.gyre.poll.Hold;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Fills a feed from a publisher. Signals come from any thread; all else happens on the loop's. */
final class FeedSubscriber<T> implements Flow.Subscriber<T>, ReadStream.Source {
    /** The most items that are asked for and have not arrived, and so the most past the high-water mark. */
    private static final int WINDOW = 16;

    final Feed<T> feed;
    private final EventLoop loop;
    private final Hold hold;
    private final Runnable withdrawFromLoop;
    private final AtomicReference<Flow.@Nullable Subscription> subscription = new AtomicReference<>();
    private volatile boolean finished;
    private boolean wanted;
    private int outstanding;

    FeedSubscriber(EventLoop loop, HighWaterMark<T> mark) {
        this.loop = loop;
        this.hold = loop.hold("Flow.Subscriber").awaitsElsewhere();
        this.feed = new Feed<>(loop, mark, this);
        this.withdrawFromLoop = loop.onEnd(this::unsubscribe);
    }

    @Override
    public void onSubscribe(Flow.Subscription offered) {
        if (!subscription.compareAndSet(null, Objects.requireNonNull(offered, "subscription")) || finished) {
            offered.cancel();
        } else {
            Flows.signal(loop, this::requestMore);
        }
    }

    @Override
    public void onNext(T item) {
        Objects.requireNonNull(item, "item");
        Flows.signal(loop, () -> {
            outstanding--;
            feed.push(item);
            requestMore();
        });
    }

    @Override
    public void onError(Throwable error) {
        finish(Objects.requireNonNull(error, "error"));
    }

    @Override
    public void onComplete() {
        finish(null);
    }

    private void finish(@Nullable Throwable error) {
        finished = true;
        Flows.signal(loop, () -> {
            release();
            feed.finish(error);
        });
    }

    @Override
    public void resume() {
        wanted = true;
        requestMore();
    }

    @Override
    public void pause() {
        wanted = false;
    }

    @Override
    public void cancel(Throwable reason) {
        release();
        unsubscribe();
    }

    private void requestMore() {
        Flow.Subscription current = subscription.get();
        if (current != null && wanted && !finished && outstanding <= WINDOW / 2) {
            int count = WINDOW - outstanding;
            outstanding = WINDOW;
            current.request(count);
        }
    }

    private void unsubscribe() {
        if (!finished) {
            finished = true;
            Flow.Subscription current = subscription.get();
            if (current != null) {
                current.cancel();
            }
        }
    }

    private void release() {
        hold.close();
        withdrawFromLoop.run();
    }
}
