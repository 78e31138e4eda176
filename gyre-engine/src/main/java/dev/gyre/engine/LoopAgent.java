package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSAgentWaiterList.WaiterRecord;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.PromiseCapabilityRecord;
import dev.gyre.EventLoop;
import dev.gyre.internal.task.JobQueue;
import dev.gyre.internal.task.Jobs;
import dev.gyre.internal.task.Task;
import dev.gyre.spi.CurrentTask;
import dev.gyre.spi.Deliveries;
import dev.gyre.spi.ScriptHosting;
import dev.gyre.spi.observe.TaskKind;
import dev.gyre.time.Timer;
import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Ties the engine's agent to a loop. Promise jobs go straight into the loop's microtask queue, so Java and script
 * reactions share one order and a throw loses none of them. The two also share one async context, which is handed
 * across at each call.
 */
final class LoopAgent extends JSAgent {
    private static final Symbol LOOP_CONTEXT = Symbol.createPrivate(Strings.constant("context"));
    private static final Duration FINALIZER_PERIOD = Duration.ofSeconds(1);

    final SharedCode code;
    final CurrentTask current;
    final ScriptHosting hosting;
    final Jobs jobs;
    final JobQueue ticks;
    final JobQueue microtasks;
    final PromiseHooks promiseHooks;
    final JSFunctionObject rethrow;
    final Originals originals = new Originals();
    final LastingKeys lastingKeys = new LastingKeys();
    /** The promise job under way: its function, or a {@link ReadyReaction}. */
    Object runningJob = Js.UNDEFINED;
    /** False once the program is exiting, when Node no longer runs ticks. */
    boolean takesTicks = true;

    /** Whether a script has ever run in an async context. Until then promise jobs need not look for theirs. */
    boolean hasContexts;

    @Nullable
    Object onResolvedAgain;

    @Nullable
    StackTraces stackTraces;

    @Nullable
    PlainData plainData;

    @Nullable
    Oversight oversight;

    /** Null until a tool watches the realm. */
    @Nullable
    RealmProbe watched;

    volatile boolean ended;

    private final EventLoop loop;
    private final JSFunctionObject resolveDerived;
    private final JSFunctionObject rejectDerived;
    private final TimedWaiters timedWaiters;
    private boolean releaseQueued;
    private @Nullable Timer finalizerTimer;

    LoopAgent(EventLoop loop, JSRealm realm, SharedCode code) {
        super(true);
        this.loop = loop;
        this.code = code;
        timedWaiters = new TimedWaiters(loop);
        promiseHooks = new PromiseHooks(code.promiseHook);
        current = CurrentTask.of(loop);
        hosting = ScriptHosting.of(loop);
        jobs = hosting.jobs();
        ticks = jobs.ticks();
        microtasks = jobs.microtasks();
        rethrow = JSFunction.create(realm, code.rethrow);
        resolveDerived = JSFunction.create(realm, code.resolveDerived);
        rejectDerived = JSFunction.create(realm, code.rejectDerived);
        // The engine has no hook for its job queue, but only pushes to it, and drains it while it is not empty.
        Internals.JOB_QUEUE.set(this, new Redirect());
        // From here on the engine never drains jobs by itself.
        interopBoundaryEnter();
    }

    @SuppressWarnings("serial")
    private final class Redirect extends ArrayDeque<JSFunctionObject> {
        @Override
        public void push(JSFunctionObject job) {
            if (jobs.areObserved()) {
                jobs.queueMicrotask(new ScriptJob(LoopAgent.this, false, job));
            } else {
                microtasks.add(job);
            }
        }
    }

    /** For a promise of {@link ThenNode}'s, which only its reaction job settles. */
    PromiseCapabilityRecord capabilityOf(JSPromiseObject derived) {
        return PromiseCapabilityRecord.create(derived, resolveDerived, rejectDerived);
    }

    /** Before a script runs: gives it the loop's async context. */
    void contextToEngine() {
        var context = current.context();
        setEngineContext(context == null ? AsyncContext.empty() : wrap(context));
    }

    void setEngineContext(AsyncContext context) {
        if (getAsyncContextMapping() != context) {
            hasContexts = true;
            asyncContextSwap(context);
        }
    }

    /** Before Java runs: gives the loop the script's async context, which promise jobs swap by themselves. */
    void contextToLoop() {
        current.setContext(scriptContext());
    }

    dev.gyre.internal.task.@Nullable AsyncContext scriptContext() {
        return (dev.gyre.internal.task.AsyncContext) getAsyncContextMapping().getOrDefault(LOOP_CONTEXT, null);
    }

    private static AsyncContext wrap(dev.gyre.internal.task.AsyncContext context) {
        if (context.hostForm() instanceof AsyncContext known) {
            return known;
        }
        AsyncContext wrapper = AsyncContext.empty().withMapping(LOOP_CONTEXT, context);
        context.setHostForm(wrapper);
        return wrapper;
    }

    @Override
    @TruffleBoundary
    public void enqueueWaitAsyncPromiseJob(WaiterRecord waiter) {
        if (waiter.isNotified()) {
            timedWaiters.forget(waiter);
            super.enqueueWaitAsyncPromiseJob(waiter);
        } else {
            timedWaiters.add(waiter);
        }
    }

    /** The engine calls this, from any thread, when an {@code Atomics.waitAsync} is ready. */
    @Override
    public void wake() {
        Deliveries.of(loop).complete(null, this::runEngineChores);
    }

    @Override
    @TruffleBoundary
    public boolean addWeakRefTargetToSet(Object target) {
        if (!releaseQueued) {
            releaseQueued = true;
            jobs.queueMicrotask(Task.of(TaskKind.MICROTASK, null, this::runEngineChores));
        }
        return super.addWeakRefTargetToSet(target);
    }

    @Override
    @TruffleBoundary
    public void registerFinalizationRegistry(JSFinalizationRegistryObject registry) {
        Registrations.install(registry);
        super.registerFinalizationRegistry(registry);
        if (finalizerTimer == null) {
            finalizerTimer =
                    loop.setInterval(this::runEngineChores, FINALIZER_PERIOD).unref();
        }
    }

    /** Releases {@code WeakRef} targets, runs finalizers and settles ready waiters. */
    private void runEngineChores() {
        releaseQueued = false;
        if (!ended) {
            processAllPromises(true);
        }
    }

    void close() {
        promiseHooks.close();
        timedWaiters.close();
        if (finalizerTimer != null) {
            finalizerTimer.cancel();
        }
    }
}
