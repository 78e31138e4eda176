package dev.gyre.engine.start;

import com.oracle.truffle.api.TruffleLogger;
import com.oracle.truffle.runtime.BaseOSRRootNode;
import com.oracle.truffle.runtime.EngineCacheSupport;
import com.oracle.truffle.runtime.EngineData;
import com.oracle.truffle.runtime.OptimizedCallTarget;
import com.oracle.truffle.runtime.OptimizedTruffleRuntime;
import dev.gyre.engine.Internals;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.graalvm.options.OptionDescriptors;
import org.graalvm.options.OptionValues;
import org.jspecify.annotations.Nullable;

/**
 * Holds the script compiler back for a program's first seconds, by putting a wait at the head of its queue. The compiler
 * is Java code that starts cold. On two cores it halves a program's speed for longer than most programs run, so it starts
 * early only for a hot spot, which one compilation makes fast. With four cores there is a second compiler thread, and
 * that one does not wait.
 *
 * <p>It caches nothing: this service is the only one that hears of an engine before its first function is made.
 */
public final class LateCompiler implements EngineCacheSupport {
    private static final long DELAY_MILLIS = Long.getLong("gyre.compilerDelay", 4000);

    /** Loading the compiler also makes calls in the interpreter faster, so it waits only until a short script is over. */
    private static final long LOADING_DELAY_MILLIS = DELAY_MILLIS / 10;

    private static final long MILLIS_BETWEEN_LOOKS = 40;

    /** In calls. A program whose work is spread out has no function that gets this far so soon. */
    private static final int HOT_SPOT = 1_000_000;

    /** The queue wants a function for each task, and drops the task if that is collected. */
    private final AtomicReference<@Nullable OptimizedCallTarget> placeholder = new AtomicReference<>();

    @Override
    public void onEngineCreated(EngineData engine) {
        if (engine.backgroundCompilation && placeholder.get() == null) {
            OptimizedCallTarget target = Internals.callTargetWithoutCompiler(engine);
            if (placeholder.compareAndSet(null, target)) {
                OptimizedTruffleRuntime.getRuntime()
                        .getCompileQueue()
                        .submitInitialization(target, task -> holdBack(target));
            }
        }
    }

    private static void holdBack(OptimizedCallTarget placeholder) {
        long start = System.nanoTime();
        try {
            awaitHotSpot(start, LOADING_DELAY_MILLIS);
            OptimizedTruffleRuntime.getRuntime().getTruffleCompiler(placeholder);
            awaitHotSpot(start, DELAY_MILLIS);
        } catch (InterruptedException exiting) {
            Thread.currentThread().interrupt();
        }
    }

    private static void awaitHotSpot(long start, long millis) throws InterruptedException {
        while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(millis) && !hasHotSpot()) {
            Thread.sleep(MILLIS_BETWEEN_LOOKS);
        }
    }

    /** A loop asks to be compiled by itself only after 100,000 turns. */
    private static boolean hasHotSpot() {
        for (OptimizedCallTarget waiting :
                OptimizedTruffleRuntime.getRuntime().getCompileQueue().getQueuedTargets(null)) {
            if (waiting.getCallCount() >= HOT_SPOT || waiting.getRootNode() instanceof BaseOSRRootNode) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void onEnginePatch(EngineData engine) {}

    @Override
    public boolean onEngineClosing(EngineData engine) {
        return false;
    }

    @Override
    public void onEngineClosed(EngineData engine) {}

    @Override
    public boolean isStoreEnabled(OptionValues options) {
        return false;
    }

    @Override
    public @Nullable Object tryLoadingCachedEngine(OptionValues options, Function<String, TruffleLogger> loggers) {
        return null;
    }

    @Override
    public OptionDescriptors getEngineOptions() {
        return OptionDescriptors.EMPTY;
    }
}
