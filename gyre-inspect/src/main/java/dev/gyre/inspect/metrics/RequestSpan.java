package dev.gyre.inspect.metrics;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives a served request's span a child for each stretch of its time. Times are by {@link System#nanoTime}. */
final class RequestSpan {
    /** A streamed reply may have millions of stretches. The totals still count them all. */
    private static final int MAX_CHILDREN = 64;

    final Context context;
    private final Tracer tracer;
    private final Instant startInstant;
    private final long start;
    private int children;
    private RequestLedger.@Nullable Part part;
    private long partStart;

    RequestSpan(Tracer tracer, Context context, Instant startInstant, long start) {
        this.tracer = tracer;
        this.context = context;
        this.startInstant = startInstant;
        this.start = start;
    }

    /** Null stands for the end. */
    void turnTo(RequestLedger.@Nullable Part next, long time) {
        if (next == part) {
            return;
        }
        if (part != null && children < MAX_CHILDREN && Span.fromContext(context).isRecording()) {
            children++;
            tracer.spanBuilder(part.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                    .setParent(context)
                    .setStartTimestamp(instantOf(partStart))
                    .startSpan()
                    .end(instantOf(time));
        }
        part = next;
        partStart = time;
    }

    void end(RequestTime time) {
        long end = start + time.total();
        turnTo(null, end);
        Span.fromContext(context)
                .setAttribute("gyre.time.on_loop", time.onLoop() / Readings.NANOS_PER_SECOND)
                .setAttribute("gyre.time.pool", time.pool() / Readings.NANOS_PER_SECOND)
                .setAttribute("gyre.time.downstream", time.downstream() / Readings.NANOS_PER_SECOND)
                .setAttribute("gyre.time.behind_others", time.behindOthers() / Readings.NANOS_PER_SECOND)
                .setAttribute("gyre.time.other", time.other() / Readings.NANOS_PER_SECOND)
                .end(instantOf(end));
    }

    private Instant instantOf(long time) {
        return startInstant.plusNanos(time - start);
    }
}
