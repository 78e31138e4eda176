package dev.gyre.inspect.metrics;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Percentage;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The events that {@link FlightEvents} writes. */
final class JfrEvents {
    private JfrEvents() {}

    @Category("Gyre")
    @StackTrace(false)
    abstract static class LoopEvent extends Event {}

    @Name("dev.gyre.Task")
    @Label("Task")
    @Description("A task with the ticks and microtasks that followed it")
    @Threshold("10 ms")
    static final class Task extends LoopEvent {
        @Label("Kind")
        @Nullable
        String kind;

        @Label("Name")
        @Nullable
        String name;
    }

    @Name("dev.gyre.BlockingCall")
    @Label("Blocking Call")
    @Description("A call that held the loop although it has an asynchronous form")
    @Threshold("1 ms")
    static final class BlockingCall extends LoopEvent {
        @Label("Call")
        @Nullable
        String call;

        @Label("Caller")
        @Nullable
        String caller;
    }

    @Name("dev.gyre.PoolJob")
    @Label("Pool Job")
    @Description("From when a job was queued until the loop took its outcome")
    @Threshold("10 ms")
    static final class PoolJob extends LoopEvent {
        @Label("Name")
        @Nullable
        String name;

        @Label("Waited for a Thread")
        @Timespan
        long waited;

        @Label("Ran")
        @Timespan
        long ran;
    }

    @Name("dev.gyre.Request")
    @Label("HTTP Request")
    @Threshold("10 ms")
    static final class Request extends LoopEvent {
        @Label("Served")
        boolean served;

        @Label("Method")
        @Nullable
        String method;

        @Label("Path")
        @Nullable
        String path;

        @Label("Status")
        int status;
    }

    @Name("dev.gyre.LoopStatistics")
    @Label("Loop Statistics")
    @Description("What a loop did since the previous such event")
    @Period("1 s")
    static final class LoopStatistics extends LoopEvent {
        @Label("Loop Thread")
        @Nullable
        Thread loopThread;

        @Label("Utilization")
        @Percentage
        double utilization;

        @Label("Delay, p99")
        @Timespan
        long delayP99;

        @Label("Delay, Maximum")
        @Timespan
        long delayMax;

        @Label("Blocked For")
        @Timespan
        long blockedFor;

        @Label("Tasks")
        long tasks;

        @Label("Handles")
        long handles;

        @Label("Queued Pool Jobs")
        long poolQueued;

        @Label("Dropped Frames")
        long droppedFrames;
    }
}
