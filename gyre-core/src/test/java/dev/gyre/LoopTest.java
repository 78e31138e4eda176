package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.time.VirtualClock;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;

/** A log, a virtual clock and a deadline for each test. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class LoopTest {
    final List<String> log = new ArrayList<>();
    final VirtualClock clock = new VirtualClock();
    final LoopBuilder builder = EventLoop.builder().clock(clock);
    final RuntimeException boom = new RuntimeException("boom");

    final void run(Consumer<EventLoop> main) {
        builder.run(main);
    }

    final void log(@Nullable Object entry) {
        log.add(entry instanceof Throwable error ? error.getClass().getSimpleName() : String.valueOf(entry));
    }

    final Runnable logs(String entry) {
        return () -> log(entry);
    }

    final Runnable logsTime(String entry) {
        return () -> log(entry + "@" + TimeUnit.NANOSECONDS.toMillis(clock.now()));
    }

    final void logOutcome(Promise<?> promise) {
        promise.handle((value, error) -> {
            log(error == null ? value : error);
            return true;
        });
    }

    final void throwBoom() {
        throw boom;
    }

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    static void assertCollected(WeakReference<?> reference) {
        System.gc();
        assertThat(reference.get()).isNull();
    }

    static long usedHeap() {
        // The serial collector leaves some dead space in all but every fourth full collection.
        for (int round = 0; round < 4; round++) {
            System.gc();
        }
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
