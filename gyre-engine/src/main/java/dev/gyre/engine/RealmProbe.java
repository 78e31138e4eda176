package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.CallSites;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A realm as tools see it. */
final class RealmProbe implements CallSites, ScriptProbe {
    private static final List<String> PREPARERS = List.of(
            "com.oracle.js.parser.",
            "dev.gyre.engine.SourceMap",
            "dev.gyre.engine.Transformer",
            "com.oracle.truffle.js.parser.GraalJSTranslator",
            "com.oracle.truffle.regex.tregex.TRegexCompil",
            "com.oracle.truffle.runtime.BackgroundCompileQueue");

    /** A loop on the clock reads it once to set its deadline, and shows itself by the next two reads. */
    private static final int CLOCK_READS_PER_SAMPLE = 3;

    private static final List<String> WATCHERS = List.of(
            "dev.gyre.engine.PromiseOwner",
            "dev.gyre.engine.StackSample",
            "dev.gyre.engine.ClockReads",
            "dev.gyre.engine.Backtracking");

    private static final List<String> SCRIPT_BODIES =
            List.of("com.oracle.truffle.js.nodes.function.FunctionBodyNode", "com.oracle.truffle.js.nodes.control.");

    private static final List<String> FUNCTION_ROOTS = List.of(
            "com.oracle.truffle.js.nodes.function.FunctionRootNode",
            "com.oracle.truffle.regex.RegexRootNode",
            "dev.gyre.engine.HostFunctionNode");

    volatile @Nullable Stack matching;

    /** The name of the class that loads the host's own scripts. */
    volatile @Nullable String builtinLoader;

    private final Realm realm;
    private final ScriptLines lines = new ScriptLines();
    private final HotLoops loops = new HotLoops();
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private int clockReadsWanted;
    private long clockReads;

    RealmProbe(Realm realm) {
        this.realm = realm;
    }

    @Override
    public List<CallSite> capture(int limit) {
        return lines.capture(limit);
    }

    @Override
    public List<CallSite> running(int limit) {
        return lines.running(limit);
    }

    @Override
    public ScriptProbe script() {
        return this;
    }

    @Override
    public Runnable watch(Watcher watcher) {
        if (realm.agent.watched == null) {
            realm.agent.watched = this;
            WatchedPatterns.install(realm.js);
        }
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    @Override
    public void clockRead() {
        clockReads++;
        if (clockReadsWanted > 0) {
            followClockRead();
        }
    }

    @Override
    public long clockReads() {
        return clockReads;
    }

    @TruffleBoundary
    private void followClockRead() {
        if (realm.agent.current.thread().isCurrent()) {
            clockReadsWanted--;
            Truffle.getRuntime()
                    .iterateFrames(new ClockReads((reader, comparer) ->
                            watchers.forEach(watcher -> watcher.clockCompared(reader, comparer))));
        }
    }

    @Override
    public @Nullable Stack matching() {
        return matching;
    }

    void matchFailed(FailedMatch match) {
        watchers.forEach(watcher -> watcher.matchFailed(match));
    }

    Stack stackAt(Node place) {
        return StackSample.take(place, loops, realm.isPage());
    }

    @Override
    public boolean isPreparing(StackTraceElement frame) {
        return isAmong(frame, PREPARERS) || frame.getClassName().equals(builtinLoader);
    }

    /** A built-in is a function with no script inside it. */
    @Override
    public boolean isInBuiltin(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (isAmong(frame, SCRIPT_BODIES) || isAmong(frame, FUNCTION_ROOTS)) {
                return isAmong(frame, FUNCTION_ROOTS);
            }
        }
        return false;
    }

    private static boolean isAmong(StackTraceElement frame, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (frame.getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isEngine(StackTraceElement frame) {
        return frame.getClassName().startsWith("com.oracle.truffle.");
    }

    @Override
    public boolean isWatching(StackTraceElement frame) {
        return WATCHERS.contains(frame.getClassName());
    }

    @Override
    public void sample(Consumer<Stack> receiver) {
        realm.atSafepoint(new ThreadLocalAction(false, false) {
            @Override
            protected void perform(Access access) {
                if (!realm.isEnded()) {
                    receiver.accept(stackAt(access.getLocation()));
                    clockReadsWanted = CLOCK_READS_PER_SAMPLE;
                }
            }
        });
    }

    @Override
    public PromiseWatch watchPromises(BooleanSupplier mayWalkStack) {
        return new WatchedPromises(realm, mayWalkStack);
    }
}
