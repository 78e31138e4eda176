package dev.gyre.time;

import dev.gyre.poll.Outside;
import dev.gyre.poll.Poller;
import java.time.Duration;

/** A clock for one loop that jumps to the next timer instead of waiting, but never past pool work under way. */
public final class VirtualClock implements Clock {
    private long now;

    @Override
    public long now() {
        return now;
    }

    /** Lets time pass inside a callback, as blocking work would. */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("A clock cannot go back, but was advanced by " + time + ".");
        }
        now = Math.addExact(now, time.toNanos());
    }

    @Override
    public void sleepUntil(long deadline, Outside outside) {
        if (outside.poll(0) || deadline <= now) {
            return;
        }
        if (deadline == NO_DEADLINE || outside.hasPoolJobsInFlight()) {
            outside.poll(Poller.FOREVER);
        } else {
            now = deadline;
        }
    }
}
