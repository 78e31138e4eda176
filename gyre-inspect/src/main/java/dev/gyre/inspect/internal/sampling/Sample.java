package dev.gyre.inspect.internal.sampling;

import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One look at the loop's thread, which stands for the interval since the last. Times are in nanoseconds. */
public final class Sample {
    public long time;
    public long wall;
    public long cpu;
    public long gc;
    public long runQueue;
    public long poolFull;
    public boolean hasPoolJobs;

    /** Null if the loop was not in a callback. */
    public @Nullable Span stretch;
    /** Whether the whole interval lay in that stretch. */
    public boolean continues;

    public long callback;
    /** The ticks and microtasks that were heard in the interval. */
    public long jobs;

    Span.@Nullable Blocking blocking;

    @Nullable
    JavaStack java;

    public ScriptProbe.@Nullable Stack script;

    /** If the code was looping until a time of day, the line that read the clock for it. */
    @Nullable
    CallSite clockReader;

    @Nullable
    CallSite clockComparer;

    /** That loop looked at the clock after this sample, and went round again. */
    public boolean isBeforeDeadline;

    /** The rest is {@link WarmUp}'s verdict. No sample has seen some line of this stack before. */
    public boolean isFirstRun;

    /** The part of {@link #cpu} that is held against the program. */
    public long ownCpu;

    /** The user's lines, innermost first. */
    public List<CallSite> users() {
        if (java != null && !java.users().isEmpty()) {
            return java.users();
        }
        if (blocking != null && !blocking.stack().isEmpty()) {
            return blocking.stack();
        }
        List<CallSite> users = script == null ? List.of() : script.users();
        boolean onlyTellsTime = users.size() > 1
                && users.get(0).equals(clockReader)
                && !users.get(0).equals(clockComparer);
        return onlyTellsTime ? users.subList(1, users.size()) : users;
    }

    /** All that is known of the stack, innermost first. */
    public List<CallSite> frames() {
        return script == null || (java != null && !java.users().isEmpty()) ? users() : script.frames();
    }

    /** With no time in it yet. */
    Sample atSamePlace() {
        Sample other = new Sample();
        other.stretch = stretch;
        other.callback = callback;
        other.blocking = blocking;
        other.java = java;
        other.script = script;
        other.clockReader = clockReader;
        other.clockComparer = clockComparer;
        other.isBeforeDeadline = isBeforeDeadline;
        return other;
    }

    /** The part of this interval that followed the start of its stretch. In doubt, it is given too little. */
    public Sample withinStretch() {
        Sample part = atSamePlace();
        part.time = time;
        part.wall = stretch == null ? 0 : Math.max(0, Math.min(wall, time - stretch.start));
        part.cpu = Math.max(0, Math.min(cpu, part.wall) - Math.min(cpu, wall - part.wall) / 2);
        part.gc = gc;
        part.isFirstRun = isFirstRun;
        part.ownCpu = Math.min(ownCpu, part.cpu);
        part.runQueue = part.waited();
        return part;
    }

    /** The innermost frame is one of the runtime's own scripts. */
    public boolean isInRuntime() {
        List<CallSite> frames = frames();
        return !frames.isEmpty() && frames.get(0).file().startsWith("node:");
    }

    public boolean isLoading() {
        return (java != null && java.isPreparing()) || isLoadingModule();
    }

    private boolean isLoadingModule() {
        return script != null && script.isLoading();
    }

    public boolean isOverhead() {
        return isLoading() || (java != null && java.isDoctors());
    }

    public boolean watchesClock() {
        return clockComparer != null;
    }

    /** The call in which the thread was blocked, by its nature or in fact. */
    public @Nullable String blockedIn() {
        if (blocking != null) {
            return blocking.call();
        }
        return java == null || java.users().isEmpty() ? null : java.waitsIn();
    }

    /** The time for which the thread waited in such a call, or for a core afterwards. */
    public long waited() {
        return blockedIn() != null && java != null && java.waitsIn() != null ? Math.max(0, wall - cpu - gc) : 0;
    }

    /** The built-in function that took the time, if one did. */
    public @Nullable String builtin() {
        if (script == null || watchesClock()) {
            return null;
        }
        return isInBuiltin() || script.isRepeatedSearch() ? script.builtin() : null;
    }

    /** A script answers at the end of a call, however short that was, so only the Java stack can say this fairly. */
    boolean isInBuiltin() {
        return java == null ? script != null && script.builtin() != null : java.isInBuiltin();
    }

    /** Gyre was loading or watching, or the code had not been seen to run before. */
    public boolean isWarmingUp() {
        return isOverhead() || (isFirstRun && !watchesClock() && waited() == 0);
    }
}
