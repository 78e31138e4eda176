package dev.gyre.time;

import org.jspecify.annotations.Nullable;

/** A hash table chained through the lists themselves, so a look-up boxes nothing and an insert allocates nothing. */
final class ListsByDuration {
    private static final int MIN_BUCKETS = 16;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private @Nullable TimerList[] buckets = new TimerList[MIN_BUCKETS];
    private int size;

    @Nullable
    TimerList get(long duration) {
        TimerList list = buckets[bucketOf(duration)];
        while (list != null && list.duration != duration) {
            list = list.nextInBucket;
        }
        return list;
    }

    void add(TimerList list) {
        if (++size > buckets.length / 2) {
            resize(buckets.length * 2);
        }
        link(list);
    }

    void remove(TimerList list) {
        int bucket = bucketOf(list.duration);
        TimerList before = buckets[bucket];
        if (before == list) {
            buckets[bucket] = list.nextInBucket;
        } else {
            while (before != null && before.nextInBucket != list) {
                before = before.nextInBucket;
            }
            if (before != null) {
                before.nextInBucket = list.nextInBucket;
            }
        }
        list.nextInBucket = null;
        if (--size < buckets.length / 32 && buckets.length > MIN_BUCKETS) {
            resize(Math.max(MIN_BUCKETS, buckets.length / 8));
        }
    }

    private void link(TimerList list) {
        int bucket = bucketOf(list.duration);
        list.nextInBucket = buckets[bucket];
        buckets[bucket] = list;
    }

    private int bucketOf(long duration) {
        return (int) ((duration * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(buckets.length - 1L));
    }

    private void resize(int length) {
        @Nullable TimerList[] old = buckets;
        buckets = new TimerList[length];
        for (TimerList first : old) {
            TimerList list = first;
            while (list != null) {
                TimerList next = list.nextInBucket;
                link(list);
                list = next;
            }
        }
    }
}
