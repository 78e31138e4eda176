package dev.gyre.bench;

import dev.gyre.EventLoop;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.ReadStream;
import dev.gyre.flow.WriteStream;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/**
 * Pipes the given number of bytes, in fresh chunks, from a producer that never waits to a consumer that takes one chunk
 * in each turn of the loop. Run it with a heap far smaller than the total, such as {@code -Xmx128m}.
 */
public final class Backpressure {
    private static final int CHUNK = 64 * 1024;

    private long received;
    private long mostBuffered;

    private Backpressure() {}

    public static void main(String[] args) {
        long total = args.length > 0 ? Long.parseLong(args[0]) : 5_000_000_000L;
        Backpressure run = new Backpressure();
        long start = System.nanoTime();
        EventLoop.run(loop -> run.pipe(loop, total));
        if (run.received != total) {
            throw new IllegalStateException("Received " + run.received + " of " + total + " bytes.");
        }
        System.out.printf(
                "%d bytes in %.1f s, at most %d buffered, heap limit %d MB%n",
                total,
                (System.nanoTime() - start) / 1e9,
                run.mostBuffered,
                Runtime.getRuntime().maxMemory() >> 20);
    }

    private void pipe(EventLoop loop, long total) {
        Iterable<ByteBuffer> chunks = () -> LongStream.iterate(total, left -> left > 0, left -> left - CHUNK)
                .mapToObj(left -> ByteBuffer.allocate((int) Math.min(CHUNK, left)))
                .iterator();
        ReadStream<ByteBuffer> source = ReadStream.of(loop, HighWaterMark.BYTES, chunks);
        source.pipe(new WriteStream<ByteBuffer>(loop, HighWaterMark.BYTES, (chunk, done) -> {
            mostBuffered = Math.max(mostBuffered, source.buffered() + chunk.remaining());
            received += chunk.remaining();
            loop.setImmediate(() -> done.accept(null));
        }));
    }
}
