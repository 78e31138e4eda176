package dev.gyre;

import dev.gyre.observe.Chooser;
import dev.gyre.observe.LoopObserver;
import dev.gyre.policy.Policy;
import dev.gyre.poll.WorkerPool;
import dev.gyre.time.Clock;
import dev.gyre.time.VirtualClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of a loop. {@link EventLoop#builder} makes one. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class LoopBuilder {
    private static final int DEFAULT_INBOX_CAPACITY = 1 << 20;
    private static final int MAX_INBOX_CAPACITY = 1 << 30;
    /** Scripts recurse about as deeply as on Node with this much. Untouched pages cost nothing. */
    private static final long STACK_BYTES = 16L << 20;

    Policy policy = Policy.node();
    Clock clock = Clock.system();
    Chooser chooser = Chooser.IN_ORDER;
    WorkerPool pool = WorkerPool.shared();
    int inboxCapacity = DEFAULT_INBOX_CAPACITY;

    final List<LoopObserver> observers = new ArrayList<>();

    @Nullable
    Consumer<Throwable> errorHandler;

    private Consumer<EventLoop> whenBuilt = loop -> {};

    LoopBuilder() {}

    public LoopBuilder policy(Policy policy) {
        this.policy = policy;
        return this;
    }

    public LoopBuilder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /**
     * Lets the chooser pick among legal orders. The clock must be a {@link VirtualClock}.
     *
     * @hidden
     */
    public LoopBuilder chooser(Chooser chooser) {
        this.chooser = chooser;
        return this;
    }

    public LoopBuilder pool(WorkerPool pool) {
        this.pool = pool;
        return this;
    }

    /**
     * Adds an observer, which hears the loop from its first task.
     *
     * @hidden
     */
    public LoopBuilder observer(LoopObserver observer) {
        observers.add(observer);
        return this;
    }

    /**
     * Runs on the loop's thread as soon as the loop exists, for a tool that needs it before its first task.
     *
     * @hidden
     */
    public LoopBuilder whenBuilt(Consumer<EventLoop> action) {
        whenBuilt = whenBuilt.andThen(action);
        return this;
    }

    /** How many posts may wait. It is rounded up to a power of two, and to at least 4. */
    public LoopBuilder inboxCapacity(int posts) {
        if (posts < 1 || posts > MAX_INBOX_CAPACITY) {
            throw new IllegalArgumentException("An inbox holds 1 to 2^30 posts, not " + posts + ".");
        }
        this.inboxCapacity = posts;
        return this;
    }

    /**
     * Takes what callbacks throw, and each {@link UnhandledRejectionException}; the loop then goes on. Without a
     * handler, or if it throws, the loop ends with that error.
     */
    public LoopBuilder onError(Consumer<Throwable> handler) {
        this.errorHandler = handler;
        return this;
    }

    /** A loop that belongs to the calling thread, which runs it with {@link EventLoop#runToEnd} or turn by turn. */
    public EventLoop build() {
        if (chooser != Chooser.IN_ORDER && !(clock instanceof VirtualClock)) {
            throw new IllegalStateException("A chooser needs virtual time. Add clock(new VirtualClock()).");
        }
        EventLoop loop = new EventLoop(this);
        whenBuilt.accept(loop);
        return loop;
    }

    /** Runs {@code main} on a new loop, on the calling thread, and returns when nothing holds the loop. */
    public void run(Consumer<EventLoop> main) {
        build().runToEnd(main);
    }

    /** Starts a loop on a new thread. It waits for posts until {@link EventLoop#close} or {@link EventLoop#stop}. */
    public EventLoop start(String threadName) {
        CompletableFuture<EventLoop> started = new CompletableFuture<>();
        startThread(threadName, () -> serve(started));
        return started.join();
    }

    /**
     * Starts a thread with the stack that a loop needs.
     *
     * @hidden
     */
    public static void startThread(String name, Runnable life) {
        new Thread(null, life, name, STACK_BYTES).start();
    }

    private void serve(CompletableFuture<EventLoop> started) {
        try {
            run(loop -> {
                loop.hold("Inbox");
                started.complete(loop);
            });
        } catch (RuntimeException | Error failure) {
            started.completeExceptionally(failure);
            throw failure;
        }
    }
}
