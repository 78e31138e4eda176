package dev.gyre.inspect.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import dev.gyre.LoopBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleApiTest {
    @Test
    void seedsGiveDifferentOrdersAndEachRepeatsItsOwn() {
        assertThat(orders()).contains(List.of("a", "b"), List.of("b", "a")).isEqualTo(orders());
    }

    @Test
    void printsWhatItParsed() {
        assertThat(Schedule.parse("7:3=20000,9=1")).hasToString("7:3=20000,9=1");
    }

    private static List<List<String>> orders() {
        return IntStream.range(0, 30).mapToObj(ScheduleApiTest::orderUnder).toList();
    }

    private static List<String> orderUnder(int seed) {
        List<String> order = new ArrayList<>();
        LoopBuilder builder = EventLoop.builder();
        Schedule.parse(Integer.toString(seed)).applyTo(builder);
        builder.run(loop -> {
            loop.offload(() -> "a").thenAccept(order::add);
            loop.offload(() -> "b").thenAccept(order::add);
        });
        return order;
    }
}
