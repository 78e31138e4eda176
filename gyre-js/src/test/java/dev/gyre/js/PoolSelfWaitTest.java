package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PoolSelfWaitTest {
    private static final String CODE =
            "data:text/javascript,export const one = () => 1; export const ask = () => host()";

    static Stream<Named<Function<JsPool, CompletableFuture<?>>>> futures() {
        return Stream.of(
                Named.of("a call", pool -> pool.load(CODE).call("one", Integer.class)),
                Named.of(
                        "a later stage",
                        pool -> pool.load(CODE).call("one", Integer.class).thenApply(n -> n + 1)),
                Named.of("a drain", JsPool::drain));
    }

    @ParameterizedTest
    @MethodSource("futures")
    void waitingOnThePoolsOwnLoopThrows(Function<JsPool, CompletableFuture<?>> future) {
        AtomicReference<JsPool> self = new AtomicReference<>();
        try (JsPool pool = poolThatAsks(() -> future.apply(self.get()).join())) {
            self.set(pool);
            assertThatThrownBy(() -> ask(pool))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("PoolSelfWaitTest")
                    .hasMessageContaining("one of the pool's own loops");
        }
    }

    @Test
    void anotherPoolsLoopMayWait() throws Exception {
        try (JsPool other = poolThatAsks(() -> 7);
                JsPool pool = poolThatAsks(
                        () -> other.load(CODE).call("ask", Integer.class).join())) {
            assertThat(ask(pool)).isEqualTo(7);
        }
    }

    private static JsPool poolThatAsks(Supplier<Object> host) {
        return JsRuntime.builder().global("host", host).pool().size(1).start();
    }

    private static Integer ask(JsPool pool) throws Exception {
        return pool.load(CODE).call("ask", Integer.class).get(1, TimeUnit.MINUTES);
    }
}
