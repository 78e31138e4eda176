package dev.gyre.io.fs;

import dev.gyre.EventLoop;
import dev.gyre.flow.Feed;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.ReadStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a file one chunk at a time, for as long as its feed wants more. */
final class FileSource implements ReadStream.Source {
    final Feed<ByteBuffer> feed;
    private final StreamedFile file;

    FileSource(EventLoop loop, StreamedFile file) {
        this.file = file;
        this.feed = new Feed<>(loop, HighWaterMark.BYTES, this);
    }

    @Override
    public void resume() {
        file.read((int) HighWaterMark.BYTES.limit(), this::arrived);
    }

    private void arrived(@Nullable ByteBuffer chunk, @Nullable Throwable error) {
        if (error != null) {
            file.release();
            feed.fail(error);
        } else if (chunk == null || !chunk.hasRemaining()) {
            file.release();
            feed.end();
        } else if (feed.push(chunk)) {
            resume();
        }
    }

    @Override
    public void cancel(Throwable reason) {
        file.release();
    }
}
