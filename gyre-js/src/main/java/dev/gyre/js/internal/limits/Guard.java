package dev.gyre.js.internal.limits;

import dev.gyre.internal.poll.PoolShare;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.host.Limits;
import dev.gyre.observe.CallSite;
import dev.gyre.spi.Deliveries;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Ends one runtime when it passes one of its {@link Limits}, and says which, and where its script was. */
public final class Guard {
    /** A script reaches a safepoint much sooner, unless it is in a call that has none. */
    private static final long LINE_MILLIS = 100;

    final Host host;
    final Limits limits;
    final Usage usage;
    final HeapShare heap;
    final CpuShare cpu;
    private final BiConsumer<String, Throwable> stop;

    private Guard(Host host, boolean ownsLoop, BiConsumer<String, Throwable> stop) {
        this.host = host;
        this.limits = host.settings().limits();
        this.stop = stop;
        this.heap = new HeapShare(this);
        this.usage = new Usage(heap.isLimited(), limits.budgetNanos != Limits.UNBOUNDED);
        this.cpu = new CpuShare(this, ownsLoop);
    }

    /**
     * Starts to guard a runtime that has booted.
     *
     * @param stop ends the runtime from any thread, with a message and a cause
     */
    public static void start(Host host, boolean ownsLoop, BiConsumer<String, Throwable> stop) {
        Limits limits = host.settings().limits();
        // The command's own program has no limits, and loads no more of this package.
        if (!limits.guardsHeap && limits.heapBytes == Limits.UNBOUNDED) {
            return;
        }
        Guard guard = new Guard(host, ownsLoop, stop);
        host.service(Slot.class, unused -> new Slot()).guard = guard;
        host.realm().oversight().checkAllocations(guard.heap::mayAllocate);
        host.realm().oversight().followStays(guard.usage::arrive, guard.usage::leave);
        guard.usage.arrive();
        host.onClose(() -> Warden.remove(guard));
        limitPoolJobs(host, ownsLoop);
        Warden.add(guard);
    }

    /** The host's loop has the host's jobs too, so only a limit that was asked for applies there. */
    private static void limitPoolJobs(Host host, boolean ownsLoop) {
        PoolShare share = Deliveries.of(host.loop()).poolShare();
        int jobs = host.settings().limits().poolJobs;
        if (jobs != Limits.ALL_BUT_ONE) {
            share.setLimit(jobs);
        } else if (ownsLoop) {
            share.setLimit(Math.max(1, share.poolThreads() - 1));
        }
        host.onClose(() -> share.setLimit(Integer.MAX_VALUE));
    }

    private static final class Slot {
        @Nullable
        Guard guard;
    }

    private static @Nullable Guard of(Host host) {
        return host.service(Slot.class, unused -> new Slot()).guard;
    }

    /** Ends the runtime from inside its script, and does not return. */
    public static void endForTimers(Host host) {
        Guard guard = of(host);
        if (guard != null) {
            guard.endHere("had more than " + guard.limits.timers + " timers waiting", RejectedExecutionException::new);
        }
    }

    /** The line that a runtime's script is running, or null if none says so in time. Any thread may ask. */
    public static CompletableFuture<@Nullable CallSite> lineOf(Host host, BooleanSupplier isWanted) {
        CompletableFuture<@Nullable CallSite> line = new CompletableFuture<>();
        host.realm().oversight().visit(() -> {
            if (!line.isDone()) {
                line.complete(isWanted.getAsBoolean() ? host.realm().oversight().line() : null);
            }
        });
        return line.completeOnTimeout(null, LINE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** The end of a sentence that says where a script was, if that is known. */
    public static String at(@Nullable CallSite line) {
        if (line == null) {
            return "";
        }
        // A data: URL is the whole of its module.
        String file = line.file().startsWith("data:") ? "[data URL]" : line.file();
        return ", at " + new CallSite(line.function(), file, line.line());
    }

    /** On the runtime's thread. It does not return. */
    void endHere(String what, Function<String, Throwable> cause) {
        end(what, host.realm().oversight().line(), cause);
        host.realm().checkNotEnded();
    }

    void endAtLine(String what, Function<String, Throwable> cause) {
        var unused = lineOf(host, () -> true).thenAccept(line -> end(what, line, cause));
    }

    void end(String what, @Nullable CallSite line, Function<String, Throwable> cause) {
        String why = "The runtime was stopped: it " + what + at(line) + ".";
        stop.accept(why, cause.apply(why));
    }
}
