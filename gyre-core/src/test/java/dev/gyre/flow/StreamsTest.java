package dev.gyre.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StreamsTest {
    private final List<Object> log = new ArrayList<>();
    private final RuntimeException broken = new IllegalStateException("broken");

    @Test
    void aSlowSinkHoldsTheSourceBack() {
        List<Integer> made = new ArrayList<>();
        Iterable<Integer> numbers =
                () -> IntStream.range(0, 5000).peek(made::add).iterator();
        EventLoop.run(loop -> ReadStream.of(loop, HighWaterMark.<Integer>items(4), numbers)
                .pipe(new WriteStream<Integer>(loop, HighWaterMark.items(2), (item, done) -> {
                    assertThat(made.size() - item).isLessThanOrEqualTo(7);
                    log.add(item);
                    loop.setImmediate(() -> done.accept(null));
                })));
        assertThat(log).hasSize(5000).isEqualTo(made);
    }

    @Test
    void aSinksErrorReachesTheSourceAndTheCaller() {
        EventLoop.run(loop -> {
            Feed<Integer> feed = new Feed<>(loop, HighWaterMark.items(1), new ReadStream.Source() {
                @Override
                public void resume() {}

                @Override
                public void cancel(Throwable reason) {
                    log.add(reason);
                }
            });
            feed.push(1);
            feed.pipe(new WriteStream<Integer>(loop, HighWaterMark.items(1), (item, done) -> done.accept(broken)))
                    .handle((none, error) -> log.add(String.valueOf(error)));
        });
        assertThat(log).containsExactly(broken, broken.toString());
    }

    @Test
    void anAbortSettlesEveryWriteOnce() {
        EventLoop.run(loop -> {
            WriteStream<Integer> stream = new WriteStream<>(
                    loop, HighWaterMark.items(1), (item, done) -> loop.setImmediate(() -> done.accept(null)));
            for (int item = 0; item < 3; item++) {
                stream.write(item).handle((none, error) -> log.add(String.valueOf(error)));
            }
            stream.abort(broken);
        });
        assertThat(log).hasSize(3).containsOnly(broken.toString());
    }

    @Test
    void itemsCrossBothBridgesInOrder() {
        List<Integer> numbers = IntStream.range(0, 100).boxed().toList();
        HighWaterMark<Integer> mark = HighWaterMark.items(3);
        EventLoop.run(loop -> Flows.fromPublisher(loop, mark, Flows.toPublisher(ReadStream.of(loop, mark, numbers)))
                .forEach(log::add));
        assertThat(log).isEqualTo(numbers);
    }
}
