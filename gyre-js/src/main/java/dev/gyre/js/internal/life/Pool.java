package dev.gyre.js.internal.life;

import dev.gyre.EventLoop;
import dev.gyre.internal.task.LoopFuture;
import dev.gyre.js.internal.life.Crew.Member;
import dev.gyre.spi.Roaming;
import dev.gyre.spi.observe.CallSites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each call to the least busy runtime of the {@link Crew} that serves, or queues it. A reload changes crews. */
@SuppressWarnings("FutureReturnValueIgnored") // The stages that whenComplete derives carry nothing new.
public final class Pool extends Caller {
    /** A pool's own settings. */
    public record Plan(
            String name,
            int size,
            int callsPerRuntime,
            int queueLimit,
            Function<Program, ? extends CompletionStage<?>> warmUp) {}

    /** A call, and where the pool has put it. */
    private static final class Ticket {
        final Call<?> call;
        boolean accepted;

        @Nullable
        Member member;

        Ticket(Call<?> call) {
            this.call = call;
        }
    }

    private record Reload(Crew crew, CompletableFuture<@Nullable Void> outcome) {}

    final Plan plan;

    /** For each runtime, whichever thread comes to start it. */
    final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

    /** What has loaded, which each new runtime loads before it takes a call. */
    final Set<String> modules = ConcurrentHashMap.newKeySet();

    private final PoolMeters meters;
    private final LoopFuture.Producer producer = this::checkMayWaitForFuture;
    private final CompletableFuture<@Nullable Void> ready = new LoopFuture<>(producer);
    private final CompletableFuture<@Nullable Void> ended = new LoopFuture<>(producer);

    // Guarded by this pool. No future is completed, and no runtime called, while it is held.
    private final Set<Crew> crews = new HashSet<>();
    private final Set<Ticket> queue = new LinkedHashSet<>();
    private Crew serving;
    private @Nullable Reload reload;
    private int accepted;
    private boolean draining;
    private boolean closed;

    public Pool(Blueprint blueprint, Plan plan) {
        super(blueprint, plan.size());
        this.plan = plan;
        this.meters = new PoolMeters(blueprint.logger());
        this.serving = new Crew(this);
    }

    public void start() {
        Crew first;
        synchronized (this) {
            first = enrol(serving);
        }
        first.warm.whenComplete((warm, error) -> {
            if (isServing(first)) {
                settle(ready, error);
            }
        });
        first.start();
    }

    private Crew enrol(Crew crew) {
        crews.add(crew);
        crew.gone.thenRun(() -> dismiss(crew));
        return crew;
    }

    private void dismiss(Crew crew) {
        synchronized (this) {
            crews.remove(crew);
            if (!crews.isEmpty()) {
                return;
            }
        }
        ended.complete(null);
    }

    private static void settle(CompletableFuture<@Nullable Void> future, @Nullable Throwable error) {
        if (error == null) {
            future.complete(null);
        } else {
            future.completeExceptionally(error);
        }
    }

    /** Completes when every runtime has warmed up, or with the first error of a warm-up. */
    public CompletableFuture<@Nullable Void> ready() {
        return ready;
    }

    public synchronized boolean isReady() {
        return !draining && ready.isDone() && serving.warmRuntimes() > 0;
    }

    public PoolMeters meters() {
        return meters;
    }

    public synchronized int queued() {
        return queue.size();
    }

    public synchronized int openCalls() {
        return accepted - queue.size();
    }

    public synchronized int warmRuntimes() {
        return serving.warmRuntimes();
    }

    private synchronized boolean isServing(Crew crew) {
        return serving == crew;
    }

    /** Starts another crew, which takes over once it is warm. Whoever completes the future first calls that off. */
    public CompletableFuture<@Nullable Void> reload() {
        Reload next;
        Reload overtaken;
        synchronized (this) {
            if (draining) {
                return CompletableFuture.failedFuture(poolClosed());
            }
            next = new Reload(enrol(new Crew(this)), newFuture());
            overtaken = reload;
            reload = next;
        }
        if (overtaken != null) {
            // It may have read the files before their latest change.
            overtaken.crew().retire();
            next.outcome().whenComplete((done, error) -> settle(overtaken.outcome(), error));
        }
        next.crew().warm.whenComplete((warm, error) -> finishReload(next, error));
        next.outcome().whenComplete((done, error) -> {
            if (error != null) {
                finishReload(next, error);
            }
        });
        try {
            next.crew().start();
        } catch (RuntimeException | Error fault) {
            finishReload(next, fault);
            throw fault;
        }
        return next.outcome();
    }

    @SuppressWarnings("ReferenceEquality") // Only this very reload may finish.
    private void finishReload(Reload finished, @Nullable Throwable error) {
        Crew leaving = finished.crew();
        synchronized (this) {
            if (reload != finished) {
                return;
            }
            reload = null;
            if (error == null) {
                leaving = serving;
                serving = finished.crew();
                meters.reloads.increment();
            }
        }
        leaving.retire();
        if (error == null) {
            dispatch();
            ready.complete(null);
        }
        settle(finished.outcome(), error);
    }

    /** Refuses new calls. Completes when the accepted ones have finished and every runtime has exited. */
    public CompletableFuture<@Nullable Void> drain() {
        boolean isIdle;
        synchronized (this) {
            draining = true;
            isIdle = accepted == 0;
        }
        if (isIdle) {
            stop();
        }
        return ended.copy();
    }

    public void close() {
        // All are stopped before any is awaited, so that their grace periods run together.
        stop().forEach(Program::close);
    }

    private List<Program> stop() {
        List<Crew> all;
        List<Program> runtimes = new ArrayList<>();
        Reload unfinished;
        synchronized (this) {
            draining = true;
            closed = true;
            unfinished = reload;
            reload = null;
            all = List.copyOf(crews);
            for (Crew crew : all) {
                crew.retired = true;
                crew.members.forEach(member -> runtimes.add(member.runtime));
            }
        }
        RuntimeException reason = poolClosed();
        ready.completeExceptionally(reason);
        if (unfinished != null) {
            unfinished.outcome().completeExceptionally(reason);
        }
        failQueued(reason);
        runtimes.forEach(runtime -> runtime.stop("The runtime was closed."));
        all.forEach(Crew::retire);
        return runtimes;
    }

    private RuntimeException poolClosed() {
        return blueprint.exceptions().ended("The pool was closed.", 1, null);
    }

    void warmUpFailed(Crew crew, Throwable error) {
        if (isServing(crew) && crew.warmRuntimes() == 0) {
            failQueued(blueprint.exceptions().ended("No runtime of the pool could warm up.", 1, error));
        }
    }

    private void failQueued(RuntimeException reason) {
        List<Ticket> waiting;
        synchronized (this) {
            waiting = new ArrayList<>(queue);
            queue.clear();
        }
        waiting.forEach(ticket -> ticket.call.fail(reason));
    }

    private void enqueue(Ticket ticket) {
        RuntimeException refusal = null;
        synchronized (this) {
            if (closed || (draining && !ticket.accepted)) {
                refusal = poolClosed();
            } else if (!ticket.accepted && queue.size() >= plan.queueLimit() && leastBusy() == null) {
                refusal = new RejectedExecutionException(
                        "The pool is full: every runtime is busy and " + queue.size() + " calls wait.");
            } else if (!ticket.call.future.isDone()) {
                accept(ticket);
                queue.add(ticket);
            }
        }
        if (refusal == null) {
            dispatch();
        } else {
            ticket.call.fail(refusal);
        }
    }

    private void accept(Ticket ticket) {
        if (!ticket.accepted) {
            ticket.accepted = true;
            accepted++;
        }
    }

    private @Nullable Member leastBusy() {
        Member best = null;
        for (Member member : serving.members) {
            boolean hasRoom = member.warm && member.calls < plan.callsPerRuntime() && !member.runtime.isEnding();
            if (hasRoom && (best == null || member.calls < best.calls)) {
                best = member;
            }
        }
        return best;
    }

    void dispatch() {
        while (true) {
            Member member;
            Ticket ticket;
            synchronized (this) {
                member = queue.isEmpty() ? null : leastBusy();
                if (member == null) {
                    return;
                }
                ticket = queue.iterator().next();
                queue.remove(ticket);
                ticket.member = member;
                member.calls++;
            }
            member.runtime.calls.takeLater(ticket.call);
        }
    }

    private void finish(Ticket ticket) {
        Member retiring = null;
        boolean hasDrained;
        boolean hasQueue;
        synchronized (this) {
            if (!ticket.accepted) {
                return;
            }
            Member member = ticket.member;
            if (member != null && --member.calls == 0 && member.crew.retired) {
                retiring = member;
            }
            if (!queue.isEmpty()) {
                queue.remove(ticket);
            }
            hasDrained = --accepted == 0 && draining && !closed;
            hasQueue = !queue.isEmpty();
        }
        if (retiring != null) {
            retiring.runtime.stop("The runtime was closed.");
        }
        if (hasDrained) {
            stop();
        } else if (hasQueue) {
            dispatch();
        }
    }

    @Override
    public <T> CompletableFuture<T> load(String specifier, T result) {
        return load(specifier, result, () -> {
            // The text of a data: URL cannot change, and would be kept for ever.
            if (!specifier.startsWith("data:")) {
                modules.add(specifier);
            }
        });
    }

    @Override
    <T extends @Nullable Object> CompletableFuture<T> newFuture() {
        return new LoopFuture<>(producer);
    }

    @Override
    void take(Call<?> call) {
        Ticket ticket = new Ticket(call);
        follow(ticket, System.nanoTime());
        enqueue(ticket);
    }

    @Override
    void checkMayWait(String export) {
        if (isOnOwnLoop()) {
            throw new IllegalStateException("The method " + export + " blocks, and would hold up a runtime of the pool"
                    + " that has to answer it. Call it from another thread, or let it return a future.");
        }
    }

    private void checkMayWaitForFuture() {
        if (isOnOwnLoop()) {
            throw new IllegalStateException(CallSites.JAVA.caller() + " waited for a future of the pool on one of the"
                    + " pool's own loops, which may be the one that has to complete it. Continue with thenCompose(...),"
                    + " or wait on another thread.");
        }
    }

    private boolean isOnOwnLoop() {
        EventLoop current = EventLoop.current();
        return current != null && hasLoop(current);
    }

    private synchronized boolean hasLoop(EventLoop loop) {
        return crews.stream()
                .flatMap(crew -> crew.members.stream())
                .anyMatch(member -> loop.equals(member.runtime.loop()));
    }

    @Override
    boolean takeHere(Visit visit) {
        Ticket ticket = new Ticket(visit.call);
        Member member;
        Roaming borrowed;
        synchronized (this) {
            member = draining || !queue.isEmpty() ? null : idleMember();
            borrowed = member == null ? null : member.runtime.calls.tryBorrow();
            if (member == null || borrowed == null) {
                return false;
            }
            accept(ticket);
            ticket.member = member;
            member.calls++;
            member.lastVisitor = Thread.currentThread();
        }
        follow(ticket, visit.since);
        member.runtime.calls.host(borrowed, visit);
        return true;
    }

    private @Nullable Member idleMember() {
        Member best = null;
        for (Member member : serving.members) {
            if (member.warm
                    && member.calls == 0
                    && member.runtime.isResting()
                    && (best == null || member.lastVisitor == Thread.currentThread())) {
                best = member;
            }
        }
        return best;
    }

    private void follow(Ticket ticket, long since) {
        Call<?> call = ticket.call;
        call.whenRefused = reason -> {
            if (reason instanceof RejectedExecutionException) {
                call.fail(reason);
            } else {
                // Its runtime ended before the call began, so another may have it.
                enqueue(ticket);
            }
        };
        call.future.whenComplete((value, error) -> {
            if (call.export != null) {
                meters.count(call.export, since, error);
            }
            finish(ticket);
        });
    }
}
