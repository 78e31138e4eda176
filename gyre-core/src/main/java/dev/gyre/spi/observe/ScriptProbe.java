package dev.gyre.spi.observe;

import dev.gyre.observe.CallSite;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a script host lets a tool see of its scripts. */
public interface ScriptProbe {
    /** The name of the built-in that matches a regular expression. */
    String MATCHING = "a regular expression";

    /**
     * What a script was doing at one moment.
     *
     * @param frames innermost first, the host's own scripts included
     * @param users those of the frames that are the program's or its libraries', and whose line is known
     * @param isLoading a module other than the entry was being found or evaluated
     * @param isTopLevel the code was called by the top level of a module or page
     * @param builtin the built-in function that was running, such as {@code JSON.parse}, or {@link #MATCHING}
     * @param isRepeatedSearch that function goes through a whole array, and a loop was calling it
     * @param isImitating the host was doing in script what a browser does in native code, such as layout
     * @param tier how the innermost function was being run
     */
    record Stack(
            List<CallSite> frames,
            List<CallSite> users,
            boolean isLoading,
            boolean isTopLevel,
            @Nullable String builtin,
            boolean isRepeatedSearch,
            boolean isImitating,
            Tier tier) {}

    /** The ways to run a function, slowest first. */
    enum Tier {
        INTERPRETED,
        COMPILED,
        /** It will get no faster. */
        OPTIMIZED
    }

    /** Follows promises until it is closed. Use it on the loop's thread. */
    interface PromiseWatch extends AutoCloseable {
        /**
         * Each {@code await} that is suspended, followed by those that wait for its function. One that waits only for
         * another such function is left out. This may be asked after the script has ended.
         */
        List<List<CallSite>> suspended();

        @Override
        void close();
    }

    /** Hears what a stack does not show. */
    interface Watcher {
        /**
         * A line compared the time with something. Only the first few after each {@link ScriptProbe#sample} are heard.
         *
         * @param reader the line that read the clock, which is the same one or in a function that it called
         */
        default void clockCompared(CallSite reader, CallSite comparer) {}

        /** A regular expression with a repeat in it did not match. Very short texts are not heard of. */
        default void matchFailed(FailedMatch match) {}
    }

    /** Use it only while it is being told of. */
    interface FailedMatch {
        /** How much of the text there was to search. */
        int length();

        /** The least steps that a backtracking matcher would have taken, counted no further than {@code enough}. */
        long backtrackingSteps(long enough);
    }

    /** Adds a watcher, and returns the way to remove it. Call this on the loop's thread. */
    Runnable watch(Watcher watcher);

    /** The host calls this whenever a script asks for the time. */
    void clockRead();

    /** How often watched scripts have asked for the time. Use it on the loop's thread. */
    long clockReads();

    /**
     * Where a watched script is, if that is in a regular expression that may backtrack. Such a match answers no {@link
     * #sample} until it ends. Any thread may ask.
     */
    @Nullable
    Stack matching();

    /** Whether this Java frame means that the host is preparing code, not running it. Any thread may ask. */
    boolean isPreparing(StackTraceElement frame);

    /** Whether this Java frame is the engine's, so that the frames further out only called a script. Any thread may ask. */
    boolean isEngine(StackTraceElement frame);

    /** Whether these Java frames, innermost first, are running a built-in function and not a script's own code. */
    boolean isInBuiltin(StackTraceElement[] frames);

    /** Whether this Java frame means that the host is working for {@link #watchPromises}. Any thread may ask. */
    boolean isWatching(StackTraceElement frame);

    /** Any thread may call this. The receiver runs on the loop's thread, when a script next runs, which may be never. */
    void sample(Consumer<Stack> receiver);

    /** Notes where a promise is made only if {@code mayWalkStack} says that this is affordable now. */
    PromiseWatch watchPromises(BooleanSupplier mayWalkStack);
}
