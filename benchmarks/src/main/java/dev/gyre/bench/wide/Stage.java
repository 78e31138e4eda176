package dev.gyre.bench.wide;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.flow.Feed;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.ReadStream;
import dev.gyre.flow.WriteStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A transform stream: it holds a write back while its output is full. */
final class Stage<T> implements ReadStream.Source, WriteStream.Sink<T> {
    final Feed<ByteBuffer> output;
    private final EventLoop loop;
    private final Function<T, ByteBuffer> transform;
    private boolean paused;
    private @Nullable Consumer<@Nullable Throwable> held;

    Stage(EventLoop loop, Function<T, ByteBuffer> transform) {
        this.loop = loop;
        this.transform = transform;
        output = new Feed<>(loop, HighWaterMark.BYTES, this);
    }

    Promise<@Nullable Void> takeFrom(ReadStream<T> input) {
        return input.pipe(new WriteStream<>(loop, HighWaterMark.<T>items(16), this));
    }

    @Override
    public void write(T item, Consumer<@Nullable Throwable> done) {
        output.push(transform.apply(item));
        if (paused) {
            held = done;
        } else {
            done.accept(null);
        }
    }

    @Override
    public void end(Consumer<@Nullable Throwable> done) {
        output.end();
        done.accept(null);
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
        Consumer<@Nullable Throwable> done = held;
        held = null;
        if (done != null) {
            done.accept(null);
        }
    }
}
