package dev.gyre.inspect.trace;

import dev.gyre.inspect.trace.Recording.Callback;
import dev.gyre.inspect.trace.Recording.Event;
import dev.gyre.inspect.trace.Recording.Profile;
import dev.gyre.inspect.trace.Recording.Program;
import dev.gyre.inspect.trace.Recording.Type;
import dev.gyre.observe.CallSite;
import dev.gyre.observe.TaskKind;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every format says of a recording in words: what each callback is, and why it ran when it did. */
final class Story {
    private static final Set<String> PROMISE_JOBS = Set.of("await", "then", "catch", "adopt", "pass", "module");

    /** The words for one callback. */
    static final class Note {
        /** Short enough for a queue, such as {@code await:5}. */
        String label = "";

        String title = "";
        /** The line that stands for it. */
        @Nullable
        Integer site;
        /** The user's function that it ran, as far as the stacks show. */
        @Nullable
        Integer entered;

        @Nullable
        String why;

        @Nullable
        String race;
    }

    final Recording recording;
    final List<Note> notes = new ArrayList<>();
    /** The index of each step's callback. */
    final List<Integer> steps = new ArrayList<>();

    Story(Recording recording) {
        this.recording = recording;
        recording.callbacks().forEach(callback -> notes.add(new Note()));
        findFunctions();
        for (int index = 0; index < notes.size(); index++) {
            name(callback(index), notes.get(index));
        }
        explain();
    }

    static int indexIn(Event event) {
        return Objects.requireNonNull(event.callback());
    }

    Callback callback(int index) {
        return recording.callbacks().get(index);
    }

    /** The callback that ran as this step, unless that was dropped. */
    @Nullable
    Callback step(@Nullable Long number) {
        long position = number == null ? -1 : number - recording.dropped().steps() - 1;
        return position < 0 || position >= steps.size() ? null : callback(steps.get((int) position));
    }

    boolean isBrowser() {
        return recording.program().profile() == Profile.BROWSER;
    }

    /** The outermost frame under anything that a step does is the function that the loop called. */
    private void findFunctions() {
        Deque<Integer> running = new ArrayDeque<>();
        for (Event event : recording.events()) {
            Integer stack = event.type() == Type.QUEUE ? callback(indexIn(event)).stack : event.stack();
            if (event.type() == Type.START) {
                running.push(indexIn(event));
                steps.add(indexIn(event));
            } else if (event.type() == Type.END) {
                running.poll();
            } else if (stack != null && !running.isEmpty() && notes.get(running.element()).entered == null) {
                List<Integer> frames = recording.stacks().get(stack);
                notes.get(running.element()).entered = frames.get(frames.size() - 1);
            }
        }
    }

    private void name(Callback callback, Note note) {
        boolean isPromiseJob = isPromiseJob(callback);
        Integer queuedAt = callback.stack == null
                ? null
                : recording.stacks().get(callback.stack).get(0);
        Integer site = isPromiseJob && callback.origin != null ? callback.origin : queuedAt;
        site = site == null ? callback.origin : site;
        note.site = site == null ? note.entered : site;
        note.entered = callback.origin == null ? note.entered : callback.origin;
        String word = isPromiseJob ? Objects.toString(callback.name) : wordFor(callback);
        boolean isStart = callback.kind == TaskKind.MAIN || word.equals("module");
        note.label = note.site == null || isStart
                ? word
                : word + ":" + recording.sites().get(note.site).line();
        note.title = titleOf(
                callback, note.entered == null ? null : recording.sites().get(note.entered));
    }

    static boolean isPromiseJob(Callback callback) {
        return callback.kind == TaskKind.MICROTASK && callback.name != null && PROMISE_JOBS.contains(callback.name);
    }

    private static String wordFor(Callback callback) {
        return switch (callback.kind) {
            case MICROTASK -> "micro";
            case COMPLETION -> callback.queued == null ? "result" : "pool";
            case LIFECYCLE -> "exit";
            case ANIMATION_FRAME -> "raf";
            case FORCED_LAYOUT -> "layout";
            default -> lower(callback.kind);
        };
    }

    private static String titleOf(Callback callback, @Nullable CallSite entered) {
        String what = switch (callback.kind) {
            case MAIN -> "start of the program";
            case TIMEOUT, INTERVAL ->
                (callback.delay == null ? "" : millis(callback.delay) + " ms ") + lower(callback.kind);
            case MICROTASK -> "module".equals(callback.name) ? "body of the module" : "microtask";
            case REJECTION -> "report of a rejection";
            case POST -> "posted task";
            case COMPLETION -> callback.queued == null ? "result from another thread" : "result of a pool job";
            case IO -> "I/O callback";
            case CLOSE -> "close callback";
            case LIFECYCLE -> "end of the program";
            case INPUT -> "input event";
            case ANIMATION_FRAME -> "animation frame callback";
            case RENDER -> "rendering step";
            case FORCED_LAYOUT -> "forced layout";
            case IDLE -> "idle callback";
            case IMMEDIATE, TICK, TASK -> lower(callback.kind);
        };
        if (callback.name != null && !isPromiseJob(callback)) {
            boolean isBuiltIn = callback.kind == TaskKind.TICK || callback.kind == TaskKind.MICROTASK;
            what += " (" + (isBuiltIn && !callback.name.equals("built-in") ? "built-in " : "") + callback.name + ")";
        }
        String function = entered == null ? "(" : functionName(entered);
        if (function.startsWith("(") || callback.kind == TaskKind.MAIN || "module".equals(callback.name)) {
            return what;
        }
        return what + ("await".equals(callback.name) ? " that resumes " : " that calls ") + function;
    }

    private void explain() {
        Queues queues = new Queues(recording);
        Races races = new Races(this);
        Callback previous = null;
        int depth = 0;
        for (Event event : recording.events()) {
            queues.play(event);
            if (event.type() == Type.START) {
                Callback callback = callback(indexIn(event));
                Note note = notes.get(indexIn(event));
                note.why = isBrowser()
                        ? Reasons.inBrowser(callback, previous, depth > 0)
                        : Reasons.inNode(callback, previous, !queues.ticks.isEmpty());
                note.race = races.against(callback, queues.tasks);
                previous = callback;
                depth++;
            } else if (event.type() == Type.END) {
                depth--;
            }
        }
    }

    /** The profile and the module kind. */
    List<String> setting() {
        Program program = recording.program();
        String order = isBrowser() ? "browser profile" : "Node profile";
        if (program.moduleKind() == null) {
            return List.of(order);
        }
        return List.of(
                order,
                switch (program.moduleKind()) {
                    case "commonjs" -> "CommonJS";
                    case "module" -> "ES module";
                    case "script" -> "classic script";
                    case "page" -> "HTML page";
                    case "java" -> "Java";
                    default -> program.moduleKind();
                });
    }

    String ending() {
        Program program = recording.program();
        return switch (program.ending()) {
            case RUNNING -> "The program was still running.";
            case INTERRUPTED -> "The program was interrupted.";
            case LIMIT -> "The program was stopped at its limit, after " + count(steps.size(), "step") + ".";
            case FINISHED ->
                program.status() == null
                        ? "The loop ended."
                        : "The program exited with status " + program.status() + ".";
        };
    }

    /** A sentence for each thing that the recording lacks. */
    List<String> gaps() {
        Recording.Dropped dropped = recording.dropped();
        List<String> gaps = new ArrayList<>();
        if (dropped.events() > 0) {
            gaps.add("To bound memory, the first " + count(dropped.steps(), "step") + " ("
                    + count(dropped.events(), "event") + ") were dropped.");
        }
        if (dropped.stacks() > 0) {
            gaps.add("The loop was busy, so call stacks were sampled, and " + count(dropped.stacks(), "stack")
                    + " left unread.");
        }
        return gaps;
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).stripTrailingZeros().toPlainString();
    }

    static String fileName(String file) {
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    }

    /** Without a Java method's package and class. */
    static String functionName(CallSite site) {
        if (!site.file().endsWith(".java")) {
            return site.function();
        }
        String method = site.function().substring(site.function().lastIndexOf('.') + 1);
        return method.startsWith("lambda$") ? "(lambda)" : method;
    }
}
