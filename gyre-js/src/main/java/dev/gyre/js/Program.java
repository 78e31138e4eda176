package dev.gyre.js;

import dev.gyre.EventLoop;
import dev.gyre.UnhandledRejectionException;
import dev.gyre.js.engine.ErrorValues;
import dev.gyre.js.engine.Js;
import dev.gyre.js.engine.Realm;
import dev.gyre.js.engine.RealmEnded;
import dev.gyre.js.engine.RejectionListener;
import dev.gyre.js.host.Host;
import dev.gyre.js.host.Settings;
import org.jspecify.annotations.Nullable;

/** A Node program on a loop: it carries the loop's events to {@code process}, and ends the loop when that exits. */
final class Program implements RejectionListener {
    private final EventLoop loop;
    private final Host host;
    private final Realm realm;
    private volatile int status = 1;

    Program(EventLoop loop, Settings settings) {
        this.loop = loop;
        host = new Host(loop, settings, this, this::exited);
        realm = host.realm();
        loop.onEnd(host::close);
        host.builtins().require("internal/bootstrap.js");
        loop.agenda().dispatcher().setErrorHandler(this::uncaught);
        loop.onEmpty(() -> lifecycle("emitBeforeExit"));
        loop.onEmpty(() -> lifecycle("emitExitIfIdle"));
        loop.onEmpty(() -> lifecycle("finishExit"));
    }

    /** Calls a function of the module loader's entry points. */
    void start(String entryPoint, String argument) {
        realm.call(Js.get(host.builtins().require("internal/modules/main.js"), entryPoint), argument);
    }

    /** Any thread may call this. */
    void stop() {
        loop.stop();
        realm.end();
    }

    int status() {
        return status;
    }

    @Override
    public void unhandled(Object reason, Object promise) {
        if (Js.bool(lifecycle("reportRejection", reason, promise))) {
            // As after any uncaught error, the loop turns once more.
            loop.setImmediate(() -> {});
        }
    }

    @Override
    public void handledLate(Object promise) {
        lifecycle("reportRejectionHandled", promise);
    }

    private void uncaught(Throwable error) {
        try {
            if (error instanceof UnhandledRejectionException && error.getCause() != null) {
                uncaught(error.getCause());
            } else if (!(error instanceof RealmEnded)) {
                lifecycle("reportUncaught", error, "uncaughtException", ErrorValues.describePlace(error));
            }
        } catch (RealmEnded exited) {
            // The loop has been told to stop.
        }
    }

    private Object lifecycle(String name, @Nullable Object... arguments) {
        realm.checkNotEnded();
        return realm.call(Js.get(host.builtins().require("internal/process/lifecycle.js"), name), arguments);
    }

    private void exited(int exitStatus, @Nullable Object fatalError) {
        status = exitStatus;
        loop.stop();
    }
}
