package dev.gyre.inspect.doctor;

import dev.gyre.observe.CallSite;
import dev.gyre.observe.TaskKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a line that waits for the file system in task after task. Each call may be quick, until the disk is not. Calls
 * that are slow now are found by sampling.
 */
final class BlockingCheck {
    private static final int TASKS = 5;
    private static final int MAX_LINES = 1024;

    private static final class Habit {
        final String call;
        final List<CallSite> stack;
        long lastTask;
        long tasks;
        long nanos;

        Habit(String call, List<CallSite> stack) {
            this.call = call;
            this.stack = stack;
        }
    }

    private final Origins origins;
    private final Casebook casebook;
    private final Map<CallSite, Habit> habits = new HashMap<>();
    private @Nullable Habit underWay;
    private long began;

    BlockingCheck(Origins origins, Casebook casebook) {
        this.origins = origins;
        this.casebook = casebook;
    }

    Stretch.Blocking begin(String call, Stretch running) {
        List<CallSite> stack = origins.mayWalk(call) ? origins.here() : List.of();
        if (call.startsWith("fs.") && isHabitOfProgram(stack, running)) {
            Habit habit = habits.computeIfAbsent(stack.get(0), unused -> new Habit(call, stack));
            if (habit.lastTask != running.start) {
                habit.lastTask = running.start;
                habit.tasks++;
            }
            underWay = habit;
            began = System.nanoTime();
        }
        return new Stretch.Blocking(call, stack);
    }

    /** A library's calls are its own business while they are quick: it may be finding its modules, or logging. */
    private boolean isHabitOfProgram(List<CallSite> stack, Stretch running) {
        return !stack.isEmpty()
                && !stack.get(0).isInPackage()
                && running.kind != TaskKind.LIFECYCLE
                && !(running.isEarly && stack.get(stack.size() - 1).function().equals("(top)"))
                && habits.size() < MAX_LINES;
    }

    void end() {
        Habit habit = underWay;
        if (habit == null) {
            return;
        }
        underWay = null;
        habit.nanos += System.nanoTime() - began;
        if (habit.tasks >= TASKS) {
            String message = "This line made the loop wait for the file system (" + habit.call + ") in at least "
                    + Words.count(habit.tasks, "task") + " after start-up, for " + Words.time(habit.nanos) + " in all.";
            casebook.put(Casebook.finding(
                    Finding.Kind.SYNC_CALL, habit.stack, message, habit.tasks, habit.nanos, List.of(), true));
        }
    }
}
