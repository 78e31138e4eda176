package dev.gyre.time;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers of one duration, oldest first. They lie in a ring, with holes where some have left, because following
 * links from timer to timer waits for one cache miss after another. A timer that joins an empty list needs no ring.
 */
public final class TimerList {
    static final int DROPPED = -1;
    private static final int MIN_SLOTS = 4;
    private static final @Nullable Timer[] NO_SLOTS = {};
    private static final int PREFETCH = 32;

    final long duration;
    long expiry;
    /** Its place in {@link TimerLists}. */
    int ticket = DROPPED;

    private @Nullable Timer founder;
    private @Nullable Timer[] slots = NO_SLOTS;
    /** Slots are numbered on and on, and wrap into the ring, so it can grow without renumbering its timers. */
    private int head;

    private int end;
    /** Without the founder. */
    private int size;

    TimerList(long duration) {
        this.duration = duration;
    }

    public @Nullable Timer first() {
        return founder != null || size == 0 ? founder : at(head);
    }

    boolean isEmpty() {
        return founder == null && size == 0;
    }

    void append(Timer timer) {
        if (isEmpty()) {
            founder = timer;
            return;
        }
        if (end - head == slots.length) {
            makeRoom();
        }
        place(timer, end++);
        size++;
    }

    void remove(Timer timer) {
        if (timer == founder) {
            founder = null;
            return;
        }
        slots[timer.slot & (slots.length - 1)] = null;
        if (--size < slots.length / 64) {
            closeHoles();
        } else if (timer.slot == head) {
            do {
                head++;
            } while (head != end && at(head) == null);
        }
    }

    /** Now and then, touches the next timers together so that their cache misses overlap. Returns nothing of meaning. */
    long prefetch() {
        long sum = 0;
        if (founder == null && head % PREFETCH == 0) {
            for (int ahead = 0; ahead < Math.min(end - head, PREFETCH); ahead++) {
                Timer timer = at(head + ahead);
                sum += timer == null ? 0 : timer.start + timer.slot;
            }
        }
        return sum;
    }

    /** In no particular order. */
    void forEach(Consumer<Timer> action) {
        if (founder != null) {
            action.accept(founder);
        }
        for (Timer timer : slots) {
            if (timer != null) {
                action.accept(timer);
            }
        }
    }

    private @Nullable Timer at(int slot) {
        return slots[slot & (slots.length - 1)];
    }

    private void place(Timer timer, int slot) {
        timer.slot = slot;
        slots[slot & (slots.length - 1)] = timer;
    }

    private void makeRoom() {
        if (size <= slots.length / 2) {
            closeHoles();
            return;
        }
        @Nullable Timer[] old = slots;
        slots = new Timer[2 * old.length];
        for (int slot = head; slot != end; slot++) {
            slots[slot & (slots.length - 1)] = old[slot & (old.length - 1)];
        }
    }

    private void closeHoles() {
        @Nullable Timer[] old = slots;
        int oldEnd = end;
        slots = new Timer[Math.max(MIN_SLOTS, 4 * Integer.highestOneBit(size))];
        end = head;
        for (int slot = head; slot != oldEnd; slot++) {
            Timer timer = old[slot & (old.length - 1)];
            if (timer != null) {
                place(timer, end++);
            }
        }
    }
}
