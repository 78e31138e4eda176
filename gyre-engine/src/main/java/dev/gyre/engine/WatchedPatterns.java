package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.util.LRUCache;
import com.oracle.truffle.regex.RegexBodyNode;
import com.oracle.truffle.regex.RegexObject;
import com.oracle.truffle.regex.RegexRootNode;
import com.oracle.truffle.regex.result.RegexResult;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A watched realm's cache of compiled patterns. A match reaches no safepoint, and one that backtracks may never end, so
 * each such pattern that passes through here is made to say where it is called from before it starts. Any pattern with a
 * repeat tells of its failures, which are where another engine would backtrack.
 */
final class WatchedPatterns extends AbstractMap<Source, Object> {
    /** A pattern that is used more often than this is taken to be called from where it last was. */
    private static final long BETWEEN_WALKS = TimeUnit.MILLISECONDS.toNanos(100);

    /** No everyday pattern can take long over less. */
    private static final int SHORTEST_TEXT = 16;

    private static final Pattern REPEAT = Pattern.compile("[*+{]");

    private final Map<Source, Object> cache;

    private WatchedPatterns(Map<Source, Object> cache) {
        this.cache = cache;
    }

    @SuppressWarnings("unchecked") // That is the field's type.
    static void install(JSRealm realm) {
        Map<Source, Object> cache = Internals.REGEX_CACHE.get(realm) instanceof Map<?, ?> present
                ? (Map<Source, Object>) present
                : new LRUCache<>(realm.getContextOptions().getRegexCacheSize());
        Internals.REGEX_CACHE.set(realm, new WatchedPatterns(cache));
    }

    @Override
    public @Nullable Object get(@Nullable Object source) {
        Object compiled = cache.get(source);
        watch(compiled);
        return compiled;
    }

    @Override
    public @Nullable Object put(Source source, Object compiled) {
        watch(compiled);
        return cache.put(source, compiled);
    }

    @Override
    public Set<Entry<Source, Object>> entrySet() {
        return cache.entrySet();
    }

    private static void watch(@Nullable Object compiled) {
        if (compiled instanceof RegexObject pattern
                && (pattern.isBacktracking()
                        || REPEAT.matcher(pattern.getSource().getPattern()).find())) {
            wrap(pattern);
        }
    }

    /** Realms on other threads may share the pattern. */
    private static synchronized void wrap(RegexObject pattern) {
        RegexBodyNode body =
                ((RegexRootNode) ((RootCallTarget) pattern.getExecCallTarget()).getRootNode()).getBodyUnwrapped();
        if (!(body instanceof Match)) {
            body.replace(new Match(body, pattern.isBacktracking()));
        }
    }

    private static final class Match extends RegexBodyNode {
        @Child
        private RegexBodyNode engines;

        private final boolean backtracks;
        private volatile @Nullable Backtracking counter;
        private volatile ScriptProbe.@Nullable Stack caller;
        private volatile long walkedAt;

        Match(RegexBodyNode engines, boolean backtracks) {
            super(engines.getRegexLanguage(), engines.getSource());
            this.engines = engines;
            this.backtracks = backtracks;
        }

        @Override
        public Object execute(VirtualFrame frame) {
            RealmProbe probe = backtracks ? begin() : null;
            Object result;
            try {
                result = engines.execute(frame);
            } finally {
                if (probe != null) {
                    probe.matching = null;
                }
            }
            Object[] arguments = frame.getArguments();
            if (result == RegexResult.getNoMatchInstance()
                    && arguments[0] instanceof TruffleString text
                    && Strings.length(text) >= SHORTEST_TEXT) {
                failed(text, arguments[1]);
            }
            return result;
        }

        @TruffleBoundary
        private void failed(TruffleString text, Object from) {
            RealmProbe probe = probe();
            if (probe != null) {
                probe.matchFailed(new Failure(this, text, ((Number) from).intValue()));
            }
        }

        Backtracking counter() {
            Backtracking made = counter;
            if (made == null) {
                made = new Backtracking(getRegexLanguage(), getSource());
                counter = made;
            }
            return made;
        }

        private static @Nullable RealmProbe probe() {
            return JSRealm.get(null).getAgent() instanceof LoopAgent agent ? agent.watched : null;
        }

        @TruffleBoundary
        private @Nullable RealmProbe begin() {
            RealmProbe probe = probe();
            if (probe != null) {
                long now = System.nanoTime();
                if (caller == null || now - walkedAt > BETWEEN_WALKS) {
                    caller = probe.stackAt(this);
                    walkedAt = now;
                }
                probe.matching = caller;
            }
            return probe;
        }

        @Override
        protected String getEngineLabel() {
            return "watched";
        }
    }

    private record Failure(Match match, TruffleString text, int from) implements ScriptProbe.FailedMatch {
        @Override
        public int length() {
            return Strings.length(text) - from;
        }

        @Override
        public long backtrackingSteps(long enough) {
            return match.counter().stepsToFail(text, from, enough);
        }
    }
}
