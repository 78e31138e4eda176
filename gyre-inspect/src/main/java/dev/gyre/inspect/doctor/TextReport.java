package dev.gyre.inspect.doctor;

import dev.gyre.inspect.internal.sampling.Lines;
import dev.gyre.inspect.metrics.Snapshot;
import dev.gyre.observe.CallSite;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** A report as plain text. */
final class TextReport {
    private static final int MAX_CALLERS = 3;
    private static final int MAX_DELAYED = 8;

    private final StringBuilder text = new StringBuilder();

    private TextReport() {}

    static String of(Report report) {
        TextReport out = new TextReport();
        Report.Remark remark = report.remark();
        if (remark != null) {
            out.line(remark.title() + ". " + remark.text());
        }
        int count = report.findings().size();
        out.line((count == 0 ? "No findings" : Words.count(count, "finding")) + " in "
                + Words.time(report.metrics().elapsed()) + ", with a budget of "
                + Words.time(report.budget().toNanos()) + ".");
        String warning = report.warning();
        if (warning != null) {
            out.line(warning);
        }
        for (int index = 0; index < count; index++) {
            out.finding(index + 1, report.findings().get(index));
        }
        out.figures(report);
        return out.text.toString();
    }

    private void finding(int number, Finding finding) {
        line("");
        line(number + ". " + finding.kind().id() + " at "
                + (finding.line() == 0 ? "an unknown line" : finding.stack().get(0)));
        SourceLines.of(finding).ifPresent(source -> line("   > " + source));
        line("   " + finding.message());
        if (finding.count() > 1 && !finding.time().isZero()) {
            line("   In all: " + Words.count(finding.count(), "time") + ", "
                    + Words.time(finding.time().toNanos()) + ".");
        }
        boolean isAwaited = finding.kind() == Finding.Kind.NEVER_SETTLED;
        String relation = isAwaited ? "   Awaited by: " : "   Called from: ";
        // A framework's way to the handler is long, and says nothing about the fault.
        boolean isOwn = !finding.stack().get(0).isInPackage();
        for (CallSite caller : finding.stack().stream()
                .skip(1)
                .filter(site -> !(isOwn && site.isInPackage()))
                .limit(MAX_CALLERS)
                .toList()) {
            line(relation + caller.function() + " (" + Lines.brief(caller) + ")");
            relation = isAwaited ? "           by: " : "          from: ";
        }
        List<Finding.Delayed> late = finding.delayed();
        for (Finding.Delayed delayed : late.stream().limit(MAX_DELAYED).toList()) {
            line("   Made late: " + delayed.what() + ", " + Words.count(delayed.count(), "time") + ", by up to "
                    + Words.time(delayed.longest().toNanos()));
        }
        if (late.size() > MAX_DELAYED) {
            line("   Made late: and " + Words.number(late.size() - MAX_DELAYED) + " more");
        }
        line("   Fix: " + finding.fix());
        switch (finding.onNode()) {
            case HOLDS ->
                line(
                        finding.kind() == Finding.Kind.LAYOUT_THRASH
                                ? "   In a browser: the same."
                                : "   On Node: the same.");
            case UNSURE -> line("   On Node: not measured.");
            case NOT_APPLICABLE -> {}
        }
    }

    private void figures(Report report) {
        Snapshot metrics = report.metrics();
        line("");
        line("Loop delay:  " + percentiles(Report.Latency.of(metrics.loopDelay())) + "; busy "
                + Words.percent(metrics.utilization()));
        if (!report.blockedFor().isZero()) {
            line("             and at the end, it had not turned for "
                    + Words.time(report.blockedFor().toNanos()));
        }
        requests("Requests:    ", report.requestsWithWait(), true);
        requests("Sent:        ", Report.Latency.of(metrics.outgoing().latency()), false);
        Report.Tail tail = report.tail();
        if (tail != null) {
            StringJoiner parts = new StringJoiner(", ");
            part(parts, "script", tail.script(), tail);
            part(parts, "garbage collection", tail.gc(), tail);
            part(parts, "compilation", tail.compilation(), tail);
            part(parts, "pool", tail.pool(), tail);
            part(parts, "downstream", tail.downstream(), tail);
            part(parts, "waiting for a core", tail.machine(), tail);
            String noun = tail.isOfRequests() ? "request" : "task";
            line("Tail:        the slowest " + (tail.count() == 1 ? noun : Words.count(tail.count(), noun)) + " took "
                    + Words.time(tail.total().toNanos()) + (tail.count() == 1 ? ":" : " on average:"));
            line("             " + parts);
        }
    }

    private void requests(String label, Report.Latency latency, boolean evenIfNone) {
        if (latency.count() > 0) {
            line(label + percentiles(latency) + "; " + Words.number(latency.count()) + " in all");
        } else if (evenIfNone) {
            line(label + "none served");
        }
    }

    private static void part(StringJoiner parts, String name, Duration time, Report.Tail tail) {
        parts.add(name + " " + Words.percent(time.toNanos(), tail.total().toNanos()));
    }

    private static String percentiles(Report.Latency times) {
        return "p50 " + Words.time(times.p50().toNanos()) + ", p90 "
                + Words.time(times.p90().toNanos()) + ", p99 "
                + Words.time(times.p99().toNanos()) + ", max "
                + Words.time(times.max().toNanos());
    }

    /** A request's path or an error's message must not be able to drive the terminal. */
    private void line(String line) {
        text.append(line.replaceAll("[\\p{Cc}&&[^\\t]]", "?")).append('\n');
    }
}
