package dev.gyre.time;

import java.util.Arrays;

/** A four-way heap of timer lists. Expiries sit in their own array, so most comparisons touch no list. */
final class ListsByExpiry {
    private static final int CHILDREN = 4;
    private static final int MIN_SLOTS = 16;

    private TimerList[] lists = new TimerList[MIN_SLOTS];
    private long[] expiries = new long[MIN_SLOTS];
    private int size;
    private long nextSequence;

    int size() {
        return size;
    }

    /** Index 0 is the list that expires first. */
    TimerList get(int index) {
        return lists[index];
    }

    long firstExpiry() {
        return size == 0 ? Clock.NO_DEADLINE : expiries[0];
    }

    void add(TimerList list, long expiry) {
        if (size == lists.length) {
            resize(size * 2);
        }
        list.sequence = nextSequence++;
        siftUp(size++, list, expiry);
    }

    /** Puts a list behind all others of its new, later expiry. */
    void requeue(TimerList list, long expiry) {
        list.sequence = nextSequence++;
        siftDown(list.heapIndex, list, expiry);
    }

    @SuppressWarnings("NullAway") // Slots past the size are never read.
    void remove(TimerList list) {
        int index = list.heapIndex;
        list.heapIndex = TimerList.DROPPED;
        TimerList last = lists[--size];
        long expiry = expiries[size];
        lists[size] = null;
        if (last != list) {
            if (index > 0 && precedes(last, expiry, (index - 1) / CHILDREN)) {
                siftUp(index, last, expiry);
            } else {
                siftDown(index, last, expiry);
            }
        }
        if (size < lists.length / 16 && lists.length > MIN_SLOTS) {
            resize(Math.max(MIN_SLOTS, lists.length / 8));
        }
    }

    private void siftUp(int from, TimerList list, long expiry) {
        int index = from;
        while (index > 0) {
            int parent = (index - 1) / CHILDREN;
            if (!precedes(list, expiry, parent)) {
                break;
            }
            place(index, lists[parent], expiries[parent]);
            index = parent;
        }
        place(index, list, expiry);
    }

    private void siftDown(int from, TimerList list, long expiry) {
        int index = from;
        for (int first = index * CHILDREN + 1; first < size; first = index * CHILDREN + 1) {
            int least = first;
            for (int child = first + 1; child < Math.min(first + CHILDREN, size); child++) {
                if (precedes(lists[child], expiries[child], least)) {
                    least = child;
                }
            }
            if (precedes(list, expiry, least)) {
                break;
            }
            place(index, lists[least], expiries[least]);
            index = least;
        }
        place(index, list, expiry);
    }

    private boolean precedes(TimerList list, long expiry, int other) {
        return expiry < expiries[other] || (expiry == expiries[other] && list.sequence < lists[other].sequence);
    }

    private void place(int index, TimerList list, long expiry) {
        lists[index] = list;
        expiries[index] = expiry;
        list.heapIndex = index;
    }

    private void resize(int length) {
        lists = Arrays.copyOf(lists, length);
        expiries = Arrays.copyOf(expiries, length);
    }
}
