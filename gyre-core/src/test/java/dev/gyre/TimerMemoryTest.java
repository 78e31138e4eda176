package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.time.Timer;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimerMemoryTest extends LoopTest {
    @Test
    void cancellingLetsGoOfTheCallbackThoughTheTimerIsKept() {
        run(loop -> {
            WeakReference<?>[] captured = new WeakReference<?>[1];
            Timer timer = loop.setTimeout(capturing(captured), ms(1000));
            timer.cancel();
            assertCollected(captured[0]);
            assertThat(timer.isActive()).isFalse();
        });
    }

    private Runnable capturing(WeakReference<?>[] captured) {
        Object payload = new Object();
        captured[0] = new WeakReference<>(payload);
        return () -> log(payload);
    }

    @Test
    void aMillionCancelledTimersLeaveNoMemory() {
        run(loop -> {
            long before = usedHeap();
            List<Timer> timers = new ArrayList<>();
            for (int index = 0; index < 1_000_000; index++) {
                Timer timer = loop.setTimeout(this::throwBoom, ms(1000 + (index % 4 == 0 ? index : 0)));
                timers.add(index % 8 == 0 ? timer.unref() : timer);
            }
            timers.forEach(Timer::cancel);
            timers = List.of();
            assertThat(usedHeap() - before).isLessThan(3_000_000);
            assertThat(loop.keptAliveBy()).isEqualTo(timers);
        });
    }
}
