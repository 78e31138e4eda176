package dev.gyre.bench.loop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Counts steps on the loop's thread, so that a round ends only when all of its work has run. */
class Countdown implements Runnable {
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private int left;

    Countdown(int steps) {
        left = steps;
    }

    @Override
    public void run() {
        step();
    }

    /** Returns whether more steps are due. */
    final boolean step() {
        if (--left > 0) {
            return true;
        }
        finished.complete(true);
        return false;
    }

    final void await() throws Exception {
        finished.get(1, TimeUnit.MINUTES);
    }
}
