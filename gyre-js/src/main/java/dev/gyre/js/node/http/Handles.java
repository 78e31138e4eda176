package dev.gyre.js.node.http;

import dev.gyre.io.net.Connection;
import dev.gyre.js.engine.Js;
import dev.gyre.js.engine.Opaque;
import org.jspecify.annotations.Nullable;

final class Handles {
    static @Nullable Connection connection(Object handle) {
        return handle instanceof Opaque && Js.handle(handle, Object.class) instanceof Connection found ? found : null;
    }
}
