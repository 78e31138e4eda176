package dev.gyre.js.internal.node.hooks;

import dev.gyre.engine.Exports;
import dev.gyre.engine.Realm;
import dev.gyre.internal.task.AsyncContext;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.spi.CurrentTask;
import org.jspecify.annotations.Nullable;

/** Lets scripts read and swap the loop's async context. They hold a context as a handle, or undefined if empty. */
public final class AsyncContextBinding implements Binding {
    private final Realm realm;
    private final CurrentTask currentTask;

    public AsyncContextBinding(Host host) {
        realm = host.realm();
        currentTask = CurrentTask.of(host.loop());
    }

    @Override
    public void export(Exports exports) {
        exports.function("current", args -> currentTask.context());
        exports.function("swap", args -> swap(args.isAbsent(0) ? null : args.handle(0, AsyncContext.class)));
        exports.function("get", args -> {
            Object store = AsyncContext.get(currentTask.context(), args.get(0));
            return store == null ? args.get(1) : store;
        });
        exports.action(
                "set",
                args -> realm.setAsyncContext(AsyncContext.with(currentTask.context(), args.get(0), args.get(1))));
        exports.action(
                "remove", args -> realm.setAsyncContext(AsyncContext.with(currentTask.context(), args.get(0), null)));
    }

    private @Nullable AsyncContext swap(@Nullable AsyncContext next) {
        AsyncContext previous = currentTask.context();
        realm.setAsyncContext(next);
        return previous;
    }
}
