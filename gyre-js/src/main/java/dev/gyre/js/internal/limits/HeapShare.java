package dev.gyre.js.internal.limits;

import dev.gyre.js.internal.host.Limits;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The memory that one runtime retains, and its own limit on that. Measuring is costly, so it waits until the runtime has
 * allocated enough to be past the limit. Most of that is garbage, so it then waits for a sign that some has survived,
 * or until it has rested for much longer than it takes.
 */
final class HeapShare {
    /** Keeps measurements that find nothing to about 3% of the time. */
    static final int REST_FACTOR = 30;

    private record Reading(long size, long allocated, long risen, long restUntil) {}

    final UnseenGrowth unseen = new UnseenGrowth();
    private final Guard guard;
    private final long limit;
    private final AtomicBoolean isCheckAsked = new AtomicBoolean();
    private final AtomicBoolean isSampleAsked = new AtomicBoolean();
    private volatile Reading last = new Reading(0, 0, 0, System.nanoTime());

    HeapShare(Guard guard) {
        this.guard = guard;
        this.limit = guard.limits.heapBytes;
    }

    boolean isLimited() {
        return limit != Limits.UNBOUNDED;
    }

    boolean isEnded() {
        return guard.host.realm().isEnded();
    }

    long lastSize() {
        return last.size;
    }

    /** False if the last one is not over yet. */
    boolean askForSample() {
        return guard.limits.guardsHeap && ask(isSampleAsked, () -> Warden.HEAP.examine(this));
    }

    /** On the warden's thread. */
    void look() {
        if (isLimited() && !isCheckAsked.get() && isDue(0)) {
            ask(isCheckAsked, this::measure);
        }
    }

    private boolean ask(AtomicBoolean isAsked, Runnable work) {
        boolean isNew = isAsked.compareAndSet(false, true);
        if (isNew) {
            guard.host.realm().oversight().visit(() -> {
                try {
                    work.run();
                } finally {
                    isAsked.set(false);
                }
            });
        }
        return isNew;
    }

    private boolean isDue(long coming) {
        Reading reading = last;
        long room = Math.max(limit / 16, limit - reading.size - coming);
        return guard.usage.allocatedBytes() - reading.allocated > room
                && (System.nanoTime() - reading.restUntil > 0 || Warden.HEAP.gauge.risen() - reading.risen > room);
    }

    /** On the runtime's thread. Past the limit, it ends the runtime and does not return. */
    long measure() {
        long began = System.nanoTime();
        long size = guard.host.realm().oversight().retainedBytes(guard.host.loop(), guard.host, limit);
        long now = System.nanoTime();
        boolean isGrowing = size - last.size > limit / 16;
        last = new Reading(
                size,
                guard.usage.allocatedBytes(),
                Warden.HEAP.gauge.risen(),
                isGrowing ? now : now + (now - began) * REST_FACTOR);
        checkLimit(0);
        return size;
    }

    private void checkLimit(long coming) {
        if (last.size + coming > limit) {
            guard.endHere("needed more than its heap limit of " + megabytes(limit), OutOfMemoryError::new);
        }
    }

    private void checkLimitBefore(long bytes) {
        if (isLimited() && (last.size + bytes > limit || isDue(bytes))) {
            measure();
            checkLimit(bytes);
        }
    }

    /** On the runtime's thread, before it makes one large value. */
    boolean mayAllocate(long bytes) {
        checkLimitBefore(bytes);
        boolean isAllowed = !guard.limits.guardsHeap || Warden.HEAP.admit(this, bytes);
        guard.host.realm().checkNotEnded();
        guard.host.realm().oversight().admitVisits();
        return isAllowed;
    }

    /** Any thread may call this. */
    void endForFillingHeap() {
        guard.end(
                "was filling the heap of " + megabytes(HeapGauge.MAX),
                guard.host.loop().isLoopThread()
                        ? guard.host.realm().oversight().line()
                        : null,
                OutOfMemoryError::new);
    }

    private static String megabytes(long bytes) {
        return (bytes >> 20) + " MB";
    }
}
