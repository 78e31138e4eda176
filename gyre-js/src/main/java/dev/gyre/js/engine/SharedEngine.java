package dev.gyre.js.engine;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.js.runtime.JSContext;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;

/** The process's one GraalJS engine. Its realms share parsed and compiled code, and nothing else. */
public final class SharedEngine {
    private static final Engine ENGINE = Engine.newBuilder("js")
            .allowExperimentalOptions(true)
            .option("engine.WarnInterpreterOnly", "false")
            .options(Map.ofEntries(
                    // Node 24 has Array.fromAsync, Error.isError and others that the engine still counts as staged.
                    Map.entry("js.ecmascript-version", "staging"),
                    Map.entry("js.temporal", "false"),
                    Map.entry("js.stack-trace-api", "true"),
                    Map.entry("js.lazy-translation", "true"),
                    Map.entry("js.shebang", "true"),
                    Map.entry("js.import-attributes", "true"),
                    Map.entry("js.json-modules", "true"),
                    Map.entry("js.atomics-wait-async", "true"),
                    Map.entry("js.allow-narrow-spaces-in-date-format", "false"),
                    Map.entry("js.global-arguments", "false"),
                    Map.entry("js.java-package-globals", "false"),
                    Map.entry("js.graal-builtin", "false"),
                    Map.entry("js.polyglot-builtin", "false"),
                    Map.entry("js.console", "false"),
                    Map.entry("js.print", "false"),
                    Map.entry("js.load", "false")))
            .in(InputStream.nullInputStream())
            .build();
    private static final Map<JSContext, SharedCode> CODE = new ConcurrentHashMap<>();

    private SharedEngine() {}

    /** Whether hot JavaScript is compiled to machine code, not only interpreted. */
    public static boolean isCompiling() {
        return !Truffle.getRuntime().getName().equals("Interpreted");
    }

    static Context newContext() {
        return Context.newBuilder("js")
                .engine(ENGINE)
                .out(OutputStream.nullOutputStream())
                .build();
    }

    static SharedCode codeOf(JSContext context) {
        return CODE.computeIfAbsent(context, SharedCode::new);
    }
}
