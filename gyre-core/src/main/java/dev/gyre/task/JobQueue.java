package dev.gyre.task;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A ring of ticks or microtasks. A job is a {@link Task}, or an object that the loop's {@link JobRunner} knows. */
public final class JobQueue {
    private static final int INITIAL_SLOTS = 64;
    private static final int MAX_IDLE_SLOTS = 4096;

    private @Nullable Object[] slots = new Object[INITIAL_SLOTS];
    private int head;
    private int tail;

    JobQueue() {}

    public void add(Object job) {
        if (tail - head == slots.length) {
            grow();
        }
        slots[tail++ & (slots.length - 1)] = job;
    }

    public @Nullable Object poll() {
        if (head == tail) {
            return null;
        }
        int index = head++ & (slots.length - 1);
        Object job = slots[index];
        slots[index] = null;
        return job;
    }

    public boolean isEmpty() {
        return head == tail;
    }

    public int size() {
        return tail - head;
    }

    public void removeIf(Predicate<Object> unwanted) {
        for (int left = size(); left > 0; left--) {
            Object job = poll();
            if (job != null && !unwanted.test(job)) {
                add(job);
            }
        }
    }

    /** Gives back the room that a burst took. */
    void trim() {
        if (slots.length > MAX_IDLE_SLOTS && isEmpty()) {
            slots = new Object[MAX_IDLE_SLOTS];
        }
    }

    private void grow() {
        int size = slots.length;
        int first = head & (size - 1);
        Object[] larger = new Object[Math.multiplyExact(size, 2)];
        System.arraycopy(slots, first, larger, 0, size - first);
        System.arraycopy(slots, 0, larger, size - first, first);
        slots = larger;
        head = 0;
        tail = size;
    }
}
