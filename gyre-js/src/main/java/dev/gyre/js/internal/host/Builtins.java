package dev.gyre.js.internal.host;

import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.LazyProperty;
import dev.gyre.engine.Originals;
import dev.gyre.engine.Realm;
import dev.gyre.engine.ScriptError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Loads Gyre's own scripts and their bindings, each on first use. */
public final class Builtins {
    private static final String LIBRARY = "/dev/gyre/js/lib/";
    private static final String WEBJAR_PREFIX = "webjar:";
    private static final String WEBJARS = "/META-INF/resources/webjars/";
    /**
     * Fake timers and stubs replace these modules' exports. The library's scripts get a copy that no program sees, and so
     * do the globals of the same names.
     */
    private static final Set<String> COPIED_FOR_LIBRARY = Set.of(
            "node/buffer/index.js",
            "node/perf_hooks/index.js",
            "node/stream/web.js",
            "node/string_decoder.js",
            "node/timers/index.js",
            "node/url/index.js");

    private static final Object EXPORTS = Js.constant("exports");

    private final Host host;
    private final Realm realm;
    private final Binding.Table table;
    private final Map<String, Object> modules = new HashMap<>();
    private final Map<String, Object> copies = new HashMap<>();
    private final Map<String, Object> bindings = new HashMap<>();
    private final Object bindingFunction;

    Builtins(Host host, Realm realm, Binding.Table table) {
        this.host = host;
        this.realm = realm;
        this.table = table;
        this.bindingFunction = realm.function(args -> binding(args.string(0)));
        Originals.keep(realm);
    }

    /** Whether there is a script at this path in the library, such as {@code node/fs/promises.js}. */
    static boolean exists(String path) {
        return Builtins.class.getResource(resourceOf(path)) != null;
    }

    /** The exports of the script at this path in the library. */
    public Object require(String path) {
        Object module = modules.get(path);
        if (module == null) {
            module = realm.toJs(Map.of("exports", realm.newObject()));
            modules.put(path, module);
            boolean loaded = false;
            try {
                run(path, module);
                loaded = true;
            } finally {
                if (!loaded) {
                    modules.remove(path);
                }
            }
        }
        return Js.getByConstant(module, EXPORTS);
    }

    /** A file in a WebJar, as a function whose caller supplies the modules and the globals that the file sees. */
    Object compileWebjarFile(String path, String globalNames) {
        return compile(WEBJAR_PREFIX + path, "module, exports, require, " + globalNames);
    }

    private Object compile(String path, String parameters) {
        String name = ScriptNames.inStack(
                path.startsWith(WEBJAR_PREFIX) ? "deps/" + path.substring(WEBJAR_PREFIX.length()) : path);
        return realm.evaluateBuiltin(name, () -> "(function (" + parameters + ") {" + read(resourceOf(path)) + "\n})");
    }

    private void run(String path, Object module) {
        Object body = compile(path, "module, exports, require, binding");
        // A lazy require runs each time that its function does, and resolving costs far more than a look-up.
        Map<String, String> resolved = new HashMap<>();
        Object require = realm.function(
                args -> requireForLibrary(resolved.computeIfAbsent(args.string(0), request -> resolve(path, request))));
        realm.call(body, module, Js.get(module, "exports"), require, bindingFunction);
        if (COPIED_FOR_LIBRARY.contains(path)) {
            copies.put(path, LazyProperty.copyOf(realm, Js.get(module, "exports")));
        }
    }

    private Object requireForLibrary(String path) {
        Object exports = require(path);
        return copies.getOrDefault(path, exports);
    }

    private static String resolve(String from, String request) {
        return request.startsWith(WEBJAR_PREFIX)
                ? request
                : URI.create(from).resolve(request).toString();
    }

    private static String resourceOf(String path) {
        return path.startsWith(WEBJAR_PREFIX) ? WEBJARS + path.substring(WEBJAR_PREFIX.length()) : LIBRARY + path;
    }

    private static String read(String resource) {
        try (InputStream in = Builtins.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw ScriptError.of("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: " + resource);
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private Object binding(String name) {
        Object known = bindings.get(name);
        if (known != null) {
            return known;
        }
        Exports exports = new Exports(realm);
        table.create(name, host).export(exports);
        bindings.put(name, exports.object());
        return exports.object();
    }
}
