package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class HeapTrimmerTest {
    private static final long MB = 1 << 20;

    /** Grows to hold whatever is promoted, and shrinks to what is live, at a second for each gigabyte. */
    private static final class FakeHeap implements HeapTrimmer.Heap {
        long live;
        long size = 160 * MB;
        long young;
        int collections;
        Duration stopped = Duration.ZERO;

        @Override
        public long size() {
            return size;
        }

        @Override
        public long used() {
            return live + young;
        }

        @Override
        public Duration collect() {
            collections++;
            size = 160 * MB + live * 10 / 7;
            Duration pause = Duration.ofMillis(live / MB);
            stopped = stopped.plus(pause);
            return pause;
        }
    }

    private final FakeHeap heap = new FakeHeap();
    private final HeapTrimmer trimmer = new HeapTrimmer(heap);

    private void pass(Duration time, Runnable eachPeriod) {
        for (long left = time.dividedBy(HeapTrimmer.PERIOD); left > 0; left--) {
            eachPeriod.run();
            trimmer.look();
        }
    }

    private void work() {
        heap.young = (heap.young + 10 * MB) % (60 * MB);
    }

    private void hold(long bytes) {
        heap.live = bytes;
        heap.size += bytes;
        trimmer.look();
    }

    @Test
    void aSmallHeapIsNeverStopped() {
        pass(Duration.ofHours(1), this::work);
        pass(Duration.ofHours(1), () -> {});
        assertThat(heap.collections).isZero();
    }

    @Test
    void oldGarbageDoesNotPileUp() {
        pass(Duration.ofMinutes(1), () -> {
            work();
            heap.size += 10 * MB;
            assertThat(heap.size).isLessThan(300 * MB);
        });
    }

    @Test
    void theRoomForOldGarbageFollowsWhatIsLive() {
        hold(70 * MB);
        long collected = heap.size;
        pass(Duration.ofMinutes(1), () -> {
            assertThat(heap.size).isLessThanOrEqualTo(collected + 35 * MB);
            heap.size += 10 * MB;
        });
    }

    @Test
    void gigabytesOfLiveDataAreCollectedOnlyAFewTimesAsTheyGrow() {
        pass(Duration.ofSeconds(50), () -> {
            heap.live += 40 * MB;
            heap.size = Math.max(heap.size, 160 * MB + heap.live);
        });
        assertThat(heap.collections).isBetween(1, 10);
    }

    @Test
    void aProgramThatKeepsItsDataIsStoppedEverMoreRarely() {
        hold(4000 * MB);
        pass(Duration.ofDays(1), this::work);
        assertThat(heap.stopped).isLessThan(Duration.ofSeconds(40));
    }

    @Test
    void theHeapShrinksWhenAProgramDropsItsDataAndGoesQuiet() {
        hold(300 * MB);
        heap.live = 0;
        pass(Duration.ofSeconds(7), () -> {});
        assertThat(heap.size).isEqualTo(160 * MB);
    }

    @Test
    void theHeapShrinksWhenAProgramDropsItsDataAndWorksOn() {
        hold(300 * MB);
        heap.live = 0;
        pass(Duration.ofSeconds(31), this::work);
        assertThat(heap.size).isEqualTo(160 * MB);
    }
}
