package dev.gyre.js.modules;

import dev.gyre.js.engine.Exports;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Builtins;
import dev.gyre.js.host.Host;
import dev.gyre.js.host.Permissions.Access;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the module loader's scripts need from Java. */
public final class LoaderBinding implements Binding {
    private final Host host;

    public LoaderBinding(Host host) {
        this.host = host;
    }

    @Override
    public void export(Exports exports) {
        exports.function("hasBuiltin", args -> Builtins.exists(args.string(0)));
        exports.function("resolve", args -> {
            for (String suffix : List.of("", ".js", ".json", "/index.js")) {
                Path path = host.path(args.string(0), Access.READ).resolve(args.string(1) + suffix).normalize();
                if (Files.isRegularFile(path)) {
                    return List.of(path.toString(), String.valueOf(path.getParent()));
                }
            }
            return null;
        });
        exports.function("read", args -> Files.readString(host.path(args.string(0), Access.READ)));
        exports.function("compile", args -> host.realm()
                .evaluateBuiltin(
                        args.string(0),
                        () -> "(function (exports, require, module, __filename, __dirname) {"
                                + args.string(1).replaceFirst("^#!", "//") + "\n})"));
    }
}
