package dev.gyre.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("FutureReturnValueIgnored")
class ParallelTest {
    @Test
    void aGroupRunsWorkOnEachLoopAndInTurn() {
        List<EventLoop> loops;
        try (LoopGroup group = LoopGroup.start(3)) {
            loops = group.loops();
            assertThat(group.<EventLoop>onEach(loop -> loop.resolved(loop)).join())
                    .isEqualTo(loops);
            assertThat(IntStream.range(0, 3)
                            .mapToObj(turn -> group.<EventLoop>submit(loop -> loop.resolved(loop))
                                    .join()))
                    .isEqualTo(loops);
        }
        assertThat(loops).allMatch(loop -> loop.ended().isDone());
    }

    @Test
    void aChannelKeepsOrderAndItsBoundAcrossLoops() {
        LoopChannel<Integer> channel = new LoopChannel<>(4);
        List<Integer> numbers = IntStream.range(0, 5000).boxed().toList();
        try (LoopGroup group = LoopGroup.start(2)) {
            CompletableFuture<List<Integer>> received = group.submit(loop -> collect(loop, channel, new ArrayList<>()));
            group.submit(loop -> {
                numbers.subList(0, 4999).forEach(number -> channel.send(loop, number));
                return channel.send(loop, 4999).andFinally(channel::close);
            });
            assertThat(received.join()).isEqualTo(numbers);
        }
    }

    private static Promise<List<Integer>> collect(EventLoop loop, LoopChannel<Integer> channel, List<Integer> into) {
        assertThat(channel.size()).isLessThanOrEqualTo(4);
        return channel.receive(loop).thenCompose(item -> {
            item.ifPresent(into::add);
            return item.isPresent() ? collect(loop, channel, into) : loop.resolved(into);
        });
    }

    @Test
    void aReceiverThatIsCancelledOrEndsLosesNoItem() {
        LoopChannel<String> channel = new LoopChannel<>(1);
        EventLoop.run(loop -> {
            channel.receive(loop);
            loop.stop();
        });
        AtomicReference<Optional<String>> received = new AtomicReference<>();
        EventLoop.run(loop -> {
            Promise<Optional<String>> first = channel.receive(loop);
            channel.receive(loop).thenAccept(received::set);
            assertThat(channel.trySend("a")).isTrue();
            assertThat(channel.trySend("b")).isFalse();
            first.cancel();
        });
        assertThat(received.get()).contains("a");
    }

    @Test
    void closingRefusesWaitingSenders() {
        LoopChannel<String> channel = new LoopChannel<>(1);
        assertThatThrownBy(() -> EventLoop.run(loop -> {
                    channel.send(loop, "kept");
                    channel.send(loop, "refused");
                    channel.close();
                }))
                .hasRootCauseMessage("The channel is closed.");
        assertThat(channel.size()).isOne();
    }

    @Test
    void timersRunBetweenSlicesAndCanCancelThem() {
        AtomicInteger steps = new AtomicInteger();
        AtomicInteger stepsAtCancel = new AtomicInteger();
        EventLoop.run(loop -> {
            AtomicReference<Runnable> cancel = new AtomicReference<>();
            Promise<?> endless = Slices.repeat(loop, Slices.DEFAULT_BUDGET, () -> {
                if (steps.incrementAndGet() == 1) {
                    loop.setTimeout(() -> Optional.ofNullable(cancel.get()).ifPresent(Runnable::run), Duration.ZERO);
                }
                return true;
            });
            cancel.set(() -> {
                stepsAtCancel.set(steps.get());
                endless.cancel();
            });
        });
        assertThat(steps.get()).isPositive().isEqualTo(stepsAtCancel.get());
    }

    @Test
    void aStepThatThrowsRejects() {
        List<Integer> seen = new ArrayList<>();
        AtomicBoolean rejected = new AtomicBoolean();
        EventLoop.run(loop -> Slices.forEach(loop, List.of(1, 0, 2), number -> seen.add(6 / number))
                .handle((done, error) -> rejected.getAndSet(error instanceof ArithmeticException)));
        assertThat(seen).containsExactly(6);
        assertThat(rejected).isTrue();
    }
}
