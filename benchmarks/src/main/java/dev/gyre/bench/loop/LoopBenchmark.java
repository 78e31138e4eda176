package dev.gyre.bench.loop;

import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Each method hands a round of work to the loop's thread and sleeps until all of it has run. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LoopBenchmark.STEPS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch", "-Dslf4j.internal.verbosity=ERROR"})
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls start().
public class LoopBenchmark {
    static final int STEPS = TimerLoad.TIMERS;
    private static final int ROUND_TRIPS = 2_000;

    @Param({"Gyre", "Netty", "Vert.x", "ActiveJ", "JDK"})
    public String contestant;

    private Contestant<?> loop;
    private TimerLoad<?> timers;

    @Setup
    public void start() {
        loop = Contestant.named(contestant);
        timers = new TimerLoad<>(loop);
    }

    @TearDown
    public void stop() {
        loop.close();
    }

    @Benchmark
    public void defer() throws Exception {
        runChain(new Countdown(STEPS) {
            @Override
            public void run() {
                if (step()) {
                    loop.defer(this);
                }
            }
        });
    }

    @Benchmark
    public void deferPastPoll() throws Exception {
        runChain(new Countdown(STEPS) {
            @Override
            public void run() {
                if (step()) {
                    loop.deferPastPoll(this);
                }
            }
        });
    }

    @Benchmark
    public void promiseChain() throws Exception {
        runChain(new ValueChain(STEPS, loop::awaitPending));
    }

    @Benchmark
    @OperationsPerInvocation(ROUND_TRIPS)
    public void poolRoundTrip() throws Exception {
        runChain(new ValueChain(ROUND_TRIPS, loop::offload));
    }

    @Benchmark
    public void post() throws Exception {
        Countdown posts = new Countdown(STEPS);
        for (int sent = 0; sent < STEPS; sent++) {
            loop.post(posts);
        }
        posts.await();
    }

    @Benchmark
    public void replaceFewTimers() throws Exception {
        runOnce(() -> timers.replace(false, false));
    }

    @Benchmark
    public void replaceDistinctTimers() throws Exception {
        runOnce(() -> timers.replace(true, false));
    }

    @Benchmark
    public void replaceRandomTimers() throws Exception {
        runOnce(() -> timers.replace(false, true));
    }

    @Benchmark
    public void fireFewTimers() throws Exception {
        runTimers(timers::fireFew);
    }

    @Benchmark
    public void fireDistinctTimers() throws Exception {
        runTimers(timers::fireDistinct);
    }

    private void runChain(Countdown chain) throws Exception {
        loop.post(chain);
        chain.await();
    }

    private void runOnce(Runnable work) throws Exception {
        Countdown done = new Countdown(1);
        loop.post(() -> {
            work.run();
            done.run();
        });
        done.await();
    }

    private void runTimers(Consumer<Runnable> setAll) throws Exception {
        Countdown fired = new Countdown(STEPS);
        loop.post(() -> setAll.accept(fired));
        fired.await();
    }

    /** Each step passes the value that it was given on to the next. */
    private static final class ValueChain extends Countdown implements Consumer<Integer> {
        private final BiConsumer<Integer, Consumer<Integer>> link;

        ValueChain(int steps, BiConsumer<Integer, Consumer<Integer>> link) {
            super(steps);
            this.link = link;
        }

        @Override
        public void run() {
            link.accept(1, this);
        }

        @Override
        public void accept(Integer value) {
            if (step()) {
                link.accept(value, this);
            }
        }
    }
}
