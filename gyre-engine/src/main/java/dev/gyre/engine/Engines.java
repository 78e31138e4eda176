package dev.gyre.engine;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.js.runtime.JSConfig;
import com.oracle.truffle.js.runtime.JSContext;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotAccess;
import org.jspecify.annotations.Nullable;

/**
 * GraalJS engines. The realms of the shared one share parsed and compiled code, and nothing else. Code on an engine with
 * one realm is faster, since the compiler may take that realm's prototypes and functions for constants.
 */
public final class Engines {
    /** Whether Gyre's faster code stands in for the engine's. Turning it off shows whether it causes a fault. */
    static final boolean SPEED_PATCHES = !"false".equals(System.getProperty("gyre.speedPatches"));

    private static final Map<String, String> OPTIONS = Map.ofEntries(
            Map.entry("engine.WarnInterpreterOnly", "false"),
            // Node 24 has Array.fromAsync, Error.isError and others that the engine still counts as staged.
            Map.entry("js.ecmascript-version", "staging"),
            Map.entry("js.temporal", "false"),
            // Where the standard leaves a choice, as in the zone of new Date('2024/03/05'), make V8's.
            Map.entry("js.v8-compat", "true"),
            // V8's limit is its stack, which has room for about 125,000.
            Map.entry("js.function-arguments-limit", "131072"),
            Map.entry("js.lazy-translation", "true"),
            // Twice the usual sizes, which frameworks outgrow. React and Vue gain a tenth, and lose again with more.
            Map.entry("js.property-cache-limit", "10"),
            Map.entry("js.frequency-based-property-cache-limit", "10"),
            Map.entry("js.function-cache-limit", "8"),
            Map.entry("js.shebang", "true"),
            Map.entry("js.import-attributes", "true"),
            Map.entry("js.json-modules", "true"),
            Map.entry("js.atomics-wait-async", "true"),
            // A buffer that could never fit is then a RangeError, as in Node, and not the end of the program.
            Map.entry(
                    "js.max-typed-array-length",
                    Long.toString(Math.min(Runtime.getRuntime().maxMemory(), JSConfig.SOFT_MAX_ARRAY_LENGTH))),
            Map.entry("js.global-arguments", "false"),
            Map.entry("js.java-package-globals", "false"),
            Map.entry("js.graal-builtin", "false"),
            Map.entry("js.polyglot-builtin", "false"),
            Map.entry("js.console", "false"),
            Map.entry("js.print", "false"),
            Map.entry("js.load", "false"));

    /** With the usual 12,000 nodes, one function can take the compiler two seconds, which slows warm-up. */
    private static final String INLINING_BUDGET = "2500";

    /** Made on first use. */
    private static final class Shared {
        static final Engine ENGINE = Engine.newBuilder("js", Wasm.LANGUAGE)
                .allowExperimentalOptions(true)
                .options(options())
                .in(InputStream.nullInputStream())
                .build();
        static final Map<JSContext, SharedCode> CODE = new ConcurrentHashMap<>();
    }

    private Engines() {}

    /** Whether hot JavaScript is compiled to machine code, not only interpreted. */
    public static boolean isCompiling() {
        return !Truffle.getRuntime().getName().equals("Interpreted");
    }

    private static Map<String, String> options() {
        Map<String, String> options = new HashMap<>(OPTIONS);
        if (isCompiling()) {
            String budget = System.getProperty("gyre.inliningBudget", INLINING_BUDGET);
            options.put("compiler.InliningExpansionBudget", budget);
            options.put("compiler.InliningInliningBudget", budget);
        }
        return options;
    }

    /** An engine of the context's own closes with it. */
    static Context newContext(boolean ownEngine, @Nullable Debugger debugger) {
        Context.Builder builder = Context.newBuilder("js", Wasm.LANGUAGE)
                .allowPolyglotAccess(PolyglotAccess.ALL)
                .out(OutputStream.nullOutputStream());
        // The engine would hand ICU the zone "UTC" as "GMT", which has another name.
        if ("UTC".equals(System.getProperty("user.timezone", System.getenv("TZ")))) {
            builder.timeZone(ZoneOffset.UTC);
        }
        if (debugger != null) {
            debugger.applyTo(builder);
        }
        return ownEngine
                ? builder.allowExperimentalOptions(true)
                        .options(options())
                        .in(InputStream.nullInputStream())
                        .build()
                : builder.engine(Shared.ENGINE).build();
    }

    static SharedCode codeOf(JSContext context, boolean ownEngine) {
        return ownEngine ? new SharedCode(context) : Shared.CODE.computeIfAbsent(context, SharedCode::new);
    }
}
