package dev.gyre.js.node;

import dev.gyre.js.engine.Exports;
import dev.gyre.js.engine.Realm;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import dev.gyre.task.AsyncContext;
import dev.gyre.task.Dispatcher;
import org.jspecify.annotations.Nullable;

/** Lets scripts read and swap the loop's async context. They hold a context as a handle, or undefined if empty. */
public final class AsyncContextBinding implements Binding {
    private final Realm realm;
    private final Dispatcher dispatcher;

    public AsyncContextBinding(Host host) {
        realm = host.realm();
        dispatcher = host.loop().agenda().dispatcher();
    }

    @Override
    public void export(Exports exports) {
        exports.function("current", args -> dispatcher.context());
        exports.function("swap", args -> swap(args.isAbsent(0) ? null : args.handle(0, AsyncContext.class)));
        exports.function("get", args -> {
            Object store = AsyncContext.get(dispatcher.context(), args.get(0));
            return store == null ? args.get(1) : store;
        });
        exports.function("set", args -> swap(AsyncContext.with(dispatcher.context(), args.get(0), args.get(1))));
        exports.function("remove", args -> swap(AsyncContext.with(dispatcher.context(), args.get(0), null)));
    }

    private @Nullable AsyncContext swap(@Nullable AsyncContext next) {
        AsyncContext previous = dispatcher.context();
        realm.setAsyncContext(next);
        return previous;
    }
}
