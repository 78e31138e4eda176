package dev.gyre.inspect.trace;

import dev.gyre.inspect.trace.Recording.Callback;
import dev.gyre.inspect.trace.Recording.Event;
import dev.gyre.inspect.trace.Recording.Type;
import dev.gyre.observe.CallSite;
import dev.gyre.observe.TaskKind;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table: a row for each step, in plain text. */
final class StepTable {
    private static final int NARROWEST = 72;
    private static final int WIDEST = 140;
    private static final int MAX_QUEUED = 6;
    private static final int MAX_FRAMES = 4;
    private static final int GAP = 2;

    private final Story story;
    private final Recording recording;
    private final Writer out;
    private final Queues queues;
    private final List<Set<Integer>> shownQueues = new ArrayList<>();
    private final List<String> queueNames = new ArrayList<>();
    private final int width;
    private final int margin;
    private final int[] queueWidths;
    private final int stackWidth;
    private final int outputWidth;
    private final boolean hasSeveralFiles;

    // The row that is being gathered.
    private final List<Event> prints = new ArrayList<>();
    private final List<String> cancelled = new ArrayList<>();
    private final Set<Integer> added = new HashSet<>();
    private @Nullable Integer firstStack;
    private @Nullable Integer row;
    private boolean isContinued;
    private boolean hasRace;

    StepTable(Story story, int columns, Writer out) {
        this.story = story;
        this.recording = story.recording;
        this.out = out;
        queues = new Queues(recording);
        width = Math.max(NARROWEST, Math.min(WIDEST, columns));
        margin = Long.toString(recording.dropped().steps() + story.steps.size()).length() + GAP;
        hasSeveralFiles =
                recording.sites().stream().map(CallSite::file).distinct().count() > 1;
        List<Integer> widths = new ArrayList<>();
        if (!story.isBrowser() || recording.callbacks().stream().anyMatch(one -> one.kind == TaskKind.TICK)) {
            addQueue("Ticks", queues.ticks, widths, "+tick:123");
        }
        addQueue("Microtasks", queues.microtasks, widths, "+await:1234");
        addQueue("Tasks", queues.tasks, widths, "+immediate:123");
        queueWidths = widths.stream().mapToInt(Integer::intValue).toArray();
        int left = width - margin - widths.stream().mapToInt(one -> one + 1).sum() - 2 * GAP;
        stackWidth = left / 2;
        outputWidth = left - stackWidth;
    }

    private void addQueue(String name, Set<Integer> queue, List<Integer> widths, String longest) {
        queueNames.add(name);
        shownQueues.add(queue);
        widths.add(longest.length());
    }

    void write() throws IOException {
        writeHead();
        Deque<Integer> running = new ArrayDeque<>();
        for (Event event : recording.events()) {
            if (event.type() == Type.START) {
                flushRow();
                running.push(Story.indexIn(event));
                row = running.peek();
            } else if (event.type() == Type.END) {
                running.poll();
                // An interval queues its next run just after its end, so a row stays open until something else runs.
                if (!running.isEmpty()) {
                    flushRow();
                    row = running.peek();
                    isContinued = true;
                }
            } else {
                gather(event);
            }
            queues.play(event);
        }
        flushRow();
        rule();
        sentence("", story.ending());
        if (hasRace) {
            sentence("", "A line with ? marks an order that may differ in another run.");
        }
    }

    private void writeHead() throws IOException {
        sentence(
                "",
                recording.program().name() + ": " + String.join(", ", story.setting()) + ", "
                        + Story.count(story.steps.size(), "step"));
        for (String gap : story.gaps()) {
            sentence("", gap);
        }
        out.write('\n');
        line(Cells.pad(" ".repeat(margin) + "What runs, and why now", margin + stackWidth + outputWidth + GAP + 1)
                + "| Waiting afterwards (+ is new)");
        cells(
                List.of("Call stack"),
                List.of("Output"),
                queueNames.stream().map(List::of).toList());
    }

    private void gather(Event event) {
        Integer stack = event.stack();
        switch (event.type()) {
            case PRINT -> prints.add(event);
            case CANCEL -> cancelled.add(story.notes.get(Story.indexIn(event)).label);
            case QUEUE -> {
                added.add(event.callback());
                Callback queued = story.callback(Story.indexIn(event));
                stack = queued.kind == TaskKind.INTERVAL ? null : queued.stack;
            }
            default -> {}
        }
        firstStack = firstStack == null ? stack : firstStack;
    }

    private void flushRow() throws IOException {
        boolean didSomething = !prints.isEmpty() || !added.isEmpty() || !cancelled.isEmpty();
        if (didSomething || (row != null && !isContinued)) {
            rule();
            writeTitle();
            writeCells();
        }
        prints.clear();
        added.clear();
        cancelled.clear();
        firstStack = null;
        row = null;
        isContinued = false;
    }

    private void writeTitle() throws IOException {
        String indent = " ".repeat(margin);
        if (row == null) {
            sentence(indent, "Before the first step that was kept");
            return;
        }
        Callback callback = story.callback(row);
        Story.Note note = story.notes.get(row);
        sentence(Cells.pad(Objects.toString(callback.step), margin), titleOf(callback, note));
        if (!isContinued) {
            sentence(indent, Objects.toString(note.why));
        }
        if (!isContinued && note.race != null) {
            hasRace = true;
            sentence(Cells.pad("?", margin), note.race);
        }
        if (!cancelled.isEmpty()) {
            sentence(indent, "It cancels " + String.join(", ", cancelled) + ".");
        }
    }

    private String titleOf(Callback callback, Story.Note note) {
        String label = note.label;
        if (hasSeveralFiles && note.site != null) {
            label += " in " + Story.fileName(recording.sites().get(note.site).file());
        }
        if (isContinued) {
            return label + " goes on";
        }
        return label + " - " + note.title + (callback.cause == null ? "" : ", from step " + callback.cause)
                + (callback.phase == null || story.isBrowser() ? "" : " [" + Story.lower(callback.phase) + " phase]");
    }

    private void writeCells() throws IOException {
        List<String> stacks = new ArrayList<>();
        List<String> output = new ArrayList<>();
        for (int index = 0; index < prints.size(); index++) {
            Event print = prints.get(index);
            StringBuilder text = new StringBuilder(Objects.toString(print.text()));
            while (!endsLine(text) && index + 1 < prints.size()) {
                text.append(prints.get(++index).text());
            }
            stacks.addAll(stackLines(recording.frames(print.stack())));
            text.toString().lines().forEach(part -> output.addAll(Cells.wrap(part, outputWidth)));
            while (stacks.size() != output.size()) {
                (stacks.size() < output.size() ? stacks : output).add("");
            }
        }
        if (prints.isEmpty()) {
            Integer origin = row == null ? null : story.callback(row).origin;
            stacks.addAll(stackLines(
                    firstStack != null || origin == null
                            ? recording.frames(firstStack)
                            : List.of(recording.sites().get(origin))));
        }
        List<List<String>> waiting = new ArrayList<>();
        for (int index = 0; index < shownQueues.size(); index++) {
            waiting.add(queueLines(shownQueues.get(index), queueWidths[index]));
        }
        cells(stacks, output, waiting);
    }

    private static boolean endsLine(CharSequence text) {
        return text.length() > 0 && text.charAt(text.length() - 1) == '\n';
    }

    /** Outermost first, each call set in under its caller. */
    private List<String> stackLines(List<CallSite> frames) {
        List<String> lines = new ArrayList<>();
        if (frames.size() > MAX_FRAMES) {
            lines.add("...");
        }
        for (int index = Math.min(MAX_FRAMES, frames.size()) - 1; index >= 0; index--) {
            CallSite frame = frames.get(index);
            String call = (lines.isEmpty() ? "" : "> ") + Story.functionName(frame);
            String line = ":" + frame.line();
            List<String> parts = Cells.wrap(call.replace(' ', '\u00a0'), Math.max(GAP, stackWidth - line.length()));
            lines.add(parts.get(0).replace('\u00a0', ' ') + line);
        }
        return lines.isEmpty() ? List.of("-") : lines;
    }

    private List<String> queueLines(Set<Integer> queue, int cellWidth) {
        List<String> lines = new ArrayList<>();
        int shown = queue.size() > MAX_QUEUED ? MAX_QUEUED - 1 : MAX_QUEUED;
        queue.stream()
                .limit(shown)
                .forEach(index -> lines.addAll(
                        Cells.wrap((added.contains(index) ? "+" : "") + story.notes.get(index).label, cellWidth)));
        if (queue.size() > shown) {
            lines.addAll(Cells.wrap((queue.size() - shown) + " more", cellWidth));
        }
        return lines.isEmpty() ? List.of("-") : lines;
    }

    private void cells(List<String> stacks, List<String> output, List<List<String>> waiting) throws IOException {
        int height = Math.max(
                Math.max(stacks.size(), output.size()),
                waiting.stream().mapToInt(List::size).max().orElse(0));
        for (int level = 0; level < height; level++) {
            StringBuilder text = new StringBuilder(" ".repeat(margin))
                    .append(Cells.pad(at(stacks, level), stackWidth + GAP))
                    .append(Cells.pad(at(output, level), outputWidth + 1))
                    .append('|');
            for (int index = 0; index < waiting.size(); index++) {
                text.append(' ').append(Cells.pad(at(waiting.get(index), level), queueWidths[index]));
            }
            line(text.toString());
        }
    }

    private static String at(List<String> lines, int level) {
        return level < lines.size() ? lines.get(level) : "";
    }

    private void sentence(String prefix, String text) throws IOException {
        String start = prefix;
        for (String part : Cells.wrap(text, width - prefix.length())) {
            line(start + part);
            start = " ".repeat(prefix.length());
        }
    }

    private void rule() throws IOException {
        line("-".repeat(width));
    }

    private void line(String text) throws IOException {
        out.write(text.stripTrailing());
        out.write('\n');
    }
}
