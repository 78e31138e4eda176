package dev.gyre.js;

import dev.gyre.EventLoop;
import dev.gyre.LoopBuilder;
import dev.gyre.LoopFuture;
import dev.gyre.UnhandledRejectionException;
import dev.gyre.js.engine.ErrorValues;
import dev.gyre.js.engine.Js;
import dev.gyre.js.engine.RealmEnded;
import dev.gyre.js.engine.RejectionListener;
import dev.gyre.js.host.ChildRuntimes;
import dev.gyre.js.host.Host;
import dev.gyre.js.modules.DiskFiles;
import dev.gyre.js.modules.ModuleFiles;
import dev.gyre.observe.TaskKind;
import dev.gyre.task.Dispatcher;
import dev.gyre.task.Task;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A runtime's life on its loop: it boots, carries the loop's events to {@code process}, takes calls, and ends. */
final class Program implements RejectionListener, Call.Taker {
    private static final int STOPPED_STATUS = 1;

    final EventLoop loop;
    final Blueprint blueprint;
    final boolean ownsLoop;
    final CompletableFuture<Integer> exited;
    private final Dispatcher dispatcher;
    private final Watchdog watchdog = new Watchdog(this);
    /** The first reason to end, from any thread. */
    private final AtomicReference<@Nullable RuntimeEndedException> ending = new AtomicReference<>();

    private volatile @Nullable Host host;
    private volatile @Nullable Bridge bridge;
    private Runnable leaveLoop = () -> {};
    private boolean freed;

    private Program(EventLoop loop, Blueprint blueprint, boolean ownsLoop) {
        this.loop = loop;
        this.blueprint = blueprint;
        this.ownsLoop = ownsLoop;
        this.dispatcher = loop.agenda().dispatcher();
        this.exited = new LoopFuture<>(dispatcher);
    }

    static Program onOwnLoop(Blueprint blueprint, Consumer<Program> main) {
        LoopBuilder settings = EventLoop.builder().policy(blueprint.profile().policy());
        blueprint.loopSetUp().configure().accept(settings);
        CompletableFuture<Program> made = new CompletableFuture<>();
        Runnable life = () -> {
            Program program;
            try {
                program = new Program(settings.build(), blueprint, true);
            } catch (RuntimeException | Error badSettings) {
                made.completeExceptionally(badSettings);
                return;
            }
            made.complete(program);
            program.runLoop(main);
        };
        LoopBuilder.startThread("gyre-js", life);
        return made.join();
    }

    static Program joining(EventLoop loop, Blueprint blueprint) {
        Program program = new Program(loop, blueprint, false);
        if (loop.isLoopThread()) {
            program.bootAsGuest();
        } else {
            loop.execute(program::bootAsGuest);
        }
        return program;
    }

    private void runLoop(Consumer<Program> main) {
        try {
            loop.runToEnd(started -> {
                boot();
                blueprint.profile().stepsWhenEmpty().forEach(step -> loop.onEmpty(() -> lifecycle(step)));
                try {
                    main.accept(this);
                } finally {
                    host().reached("loopStart");
                }
            });
            exited.complete(endReason().status());
        } catch (RuntimeException | Error fault) {
            exited.completeExceptionally(fault);
        }
    }

    private void bootAsGuest() {
        try {
            boot();
            host().reached("loopStart");
            Mode.logIfInterpreted(blueprint.logger());
        } catch (RuntimeException | RealmEnded fault) {
            end(new RuntimeEndedException("The runtime could not start.", STOPPED_STATUS, fault));
            free();
        }
    }

    private void boot() {
        Host made = new Host(loop, blueprint.settings(), this, this::scriptExited);
        host = made;
        Runnable withdraw = loop.onEnd(this::free);
        Consumer<Throwable> hostsHandler = dispatcher.errorHandler();
        leaveLoop = () -> {
            withdraw.run();
            dispatcher.setErrorHandler(hostsHandler);
        };
        if (ending.get() != null) {
            made.realm().end();
        }
        ClassPathFolder classPath = blueprint.classPath();
        if (classPath != null) {
            made.service(ModuleFiles.class, unused -> classPath.over(new DiskFiles(made)));
        }
        made.service(ChildRuntimes.class, unused -> new Children(made, blueprint));
        made.builtins().require(blueprint.profile().bootstrap());
        if (blueprint.reachesIntoHost()) {
            bridge();
        }
        dispatcher.setErrorHandler(error -> route(error, hostsHandler));
        made.reached("bootstrapComplete");
        blueprint.loopSetUp().beforeMain().accept(loop);
    }

    /** The main task of a runtime that waits for calls. */
    void serve() {
        loop.hold("JsRuntime");
        Mode.logIfInterpreted(blueprint.logger());
    }

    /** The main task of a program: one of the module loader's entry points. */
    void runMain(String entryPoint, String argument) {
        host().realm().call(Js.get(host().builtins().require("internal/modules/main.js"), entryPoint), argument);
    }

    /** The main task of a page. */
    void openPage(String file, List<UserAction> actions) {
        List<List<String>> steps = actions.stream()
                .map(action -> List.of(action.kind, action.subject))
                .toList();
        host().realm().call(Js.get(host().builtins().require("internal/browser/page.js"), "open"), file, steps);
    }

    Host host() {
        return Objects.requireNonNull(host);
    }

    /** Made on first use, so that the command line does not pay for it. */
    Bridge bridge() {
        Bridge made = bridge;
        if (made == null) {
            made = new Bridge(this, host());
            bridge = made;
            made.install();
        }
        return made;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> newFuture() {
        return new LoopFuture<>(dispatcher);
    }

    @Override
    public Blueprint blueprint() {
        return blueprint;
    }

    @Override
    public void take(Call<?> call) {
        if (loop.isLoopThread() && host != null) {
            start(call);
            watchFor(call);
        } else {
            takeLater(call);
        }
    }

    /** Never starts the call on the caller's stack. */
    void takeLater(Call<?> call) {
        try {
            loop.execute(() -> start(call));
        } catch (RejectedExecutionException refused) {
            call.refuse(loop.agenda().outside().inbox().isClosed() ? endReason() : refused);
            return;
        }
        watchFor(call);
    }

    private void watchFor(Call<?> call) {
        call.whenAbandoned(() -> {
            // First, so that the time which the script's abort listeners take is not held against it.
            watchdog.watch();
            post(() -> {
                if (bridge != null && ending.get() == null) {
                    bridge().abandon(call);
                }
            });
        });
    }

    private void start(Call<?> call) {
        if (ending.get() != null || dispatcher.isStopping()) {
            call.refuse(endReason());
            return;
        }
        try {
            bridge().start(call);
        } catch (RealmEnded ended) {
            call.fail(endReason());
        }
    }

    /** Runs a task on the loop, unless that has ended. It is never refused. */
    void post(Runnable task) {
        loop.agenda().outside().inbox().complete(Task.of(TaskKind.COMPLETION, null, task));
    }

    /** The call that the running script serves. Another thread gets a recent answer. */
    @Nullable
    Call<?> runningCall() {
        Bridge made = bridge;
        return made == null ? null : made.runningCall();
    }

    boolean hasTakenCalls() {
        return bridge != null;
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

    /** On the host's loop, only what scripts throw is the runtime's business. */
    private void route(Throwable error, @Nullable Consumer<Throwable> hostsHandler) {
        Throwable thrown = error instanceof UnhandledRejectionException
                ? Objects.requireNonNullElse(error.getCause(), error)
                : error;
        if (ownsLoop || ErrorValues.isFromScript(thrown) || thrown instanceof StackOverflowError) {
            lifecycle("reportUncaught", thrown, "uncaughtException", ErrorValues.describePlace(thrown));
        } else if (hostsHandler != null) {
            hostsHandler.accept(error);
        } else {
            throw dispatcher.fail(error);
        }
    }

    private Object lifecycle(String name, @Nullable Object... arguments) {
        Host current = host();
        current.realm().checkNotEnded();
        return current.realm()
                .call(Js.get(current.builtins().require(blueprint.profile().lifecycle()), name), arguments);
    }

    private void scriptExited(int status, @Nullable Object fatalError) {
        Throwable cause = fatalError == null ? null : Failures.toJava(host().realm(), fatalError);
        String how = cause == null ? "The script exited with status " + status + "." : "The script crashed: " + cause;
        end(new RuntimeEndedException(how, status, cause));
    }

    /** Any thread may call this. */
    void stop(String why) {
        end(new RuntimeEndedException(why, STOPPED_STATUS, null));
    }

    private void end(RuntimeEndedException reason) {
        if (!ending.compareAndSet(null, reason)) {
            return;
        }
        if (ownsLoop) {
            loop.stop();
        } else {
            post(this::free);
        }
        Host current = host;
        if (current != null) {
            current.realm().end();
        }
        Bridge made = bridge;
        if (made != null) {
            made.interruptHostCall();
        }
    }

    boolean isEnding() {
        return ending.get() != null;
    }

    RuntimeEndedException endReason() {
        RuntimeEndedException reason = ending.get();
        if (reason == null) {
            ending.compareAndSet(
                    null,
                    new RuntimeEndedException("The runtime's loop has ended.", STOPPED_STATUS, dispatcher.failure()));
        }
        return Objects.requireNonNull(ending.get());
    }

    @Nullable
    Throwable failure() {
        RuntimeEndedException reason = ending.get();
        return reason == null ? null : reason.getCause();
    }

    private void free() {
        if (freed) {
            return;
        }
        freed = true;
        RuntimeEndedException reason = endReason();
        Host current = host;
        Bridge made = bridge;
        try {
            leaveLoop.run();
            if (current != null) {
                current.close();
            }
        } finally {
            // A closed runtime that its owner still holds must not keep the script's heap.
            host = null;
            bridge = null;
            if (made != null) {
                made.failOpenCalls(reason);
            }
            if (!ownsLoop) {
                exited.complete(reason.status());
            }
        }
    }
}
