package dev.gyre.time;

import dev.gyre.poll.Outside;
import dev.gyre.poll.Poller;

final class SystemClock implements Clock {
    static final SystemClock INSTANCE = new SystemClock();
    private static final long ORIGIN = System.nanoTime();

    private SystemClock() {}

    @Override
    public long now() {
        return System.nanoTime() - ORIGIN;
    }

    @Override
    public void sleepUntil(long deadline, Outside outside) {
        outside.poll(deadline == NO_DEADLINE ? Poller.FOREVER : deadline - now());
    }
}
