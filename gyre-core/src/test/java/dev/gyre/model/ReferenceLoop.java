package dev.gyre.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Node's rules, written as plainly as possible and sharing no code with the loop. */
final class ReferenceLoop implements Machine {
    private final Queue<Runnable> ticks = new ArrayDeque<>();
    private final Queue<Runnable> microtasks = new ArrayDeque<>();
    private final List<Job> immediates = new ArrayList<>();
    /** In the order of creation or re-queuing. */
    private final List<Group> groups = new ArrayList<>();

    private final Map<Integer, List<Runnable>> reactions = new HashMap<>();
    private final Set<Integer> resolved = new HashSet<>();
    private Runnable onError = () -> {};
    private int rejections;
    private long micros;
    private long alarm = Long.MAX_VALUE;

    private static final class Group {
        final List<Job> timers = new ArrayList<>();
        int millis;
        long expiry;
    }

    /** An immediate, if it has no duration. */
    private final class Job implements Handle {
        Runnable callback = () -> {};
        int millis;
        long deadline;
        boolean repeats;
        boolean referenced = true;
        boolean cancelled;
        boolean finished;

        @Override
        public void cancel() {
            immediates.remove(this);
            leaveGroup();
            if (!cancelled && !finished && referenced) {
                groups.removeIf(group -> group.millis == millis && group.timers.isEmpty());
            }
            cancelled = true;
        }

        @Override
        public void refresh() {
            startAt(micros / 1000);
        }

        @Override
        public void setRef(boolean wanted) {
            referenced = wanted;
        }

        void leaveGroup() {
            groups.forEach(group -> group.timers.remove(this));
        }

        void startAt(long start) {
            if (cancelled || millis == 0) {
                return;
            }
            leaveGroup();
            finished = false;
            deadline = start + millis;
            if (groups.stream().noneMatch(group -> group.millis == millis)) {
                Group group = new Group();
                group.millis = millis;
                group.expiry = deadline;
                alarm = Math.min(alarm, deadline);
                groups.add(group);
            }
            groups.stream().filter(group -> group.millis == millis).forEach(group -> group.timers.add(this));
        }
    }

    @Override
    public Handle timer(Runnable callback, int millis, boolean repeats) {
        Job timer = new Job();
        timer.callback = callback;
        timer.millis = Math.max(1, millis);
        timer.repeats = repeats;
        timer.refresh();
        return timer;
    }

    @Override
    public Handle immediate(Runnable callback) {
        Job immediate = new Job();
        immediate.callback = callback;
        immediates.add(immediate);
        return immediate;
    }

    @Override
    public void tick(Runnable callback) {
        ticks.add(callback);
    }

    @Override
    public void microtask(Runnable callback) {
        microtasks.add(callback);
    }

    @Override
    public void then(int promise, Runnable callback, Runnable after) {
        Runnable reaction = () -> {
            boolean fulfilled = returns(callback);
            microtasks.add(() -> rejections += fulfilled && returns(after) ? 0 : 1);
        };
        (resolved.contains(promise) ? microtasks : reactions.computeIfAbsent(promise, unused -> new ArrayList<>()))
                .add(reaction);
    }

    @Override
    public void resolve(int promise) {
        if (resolved.add(promise)) {
            microtasks.addAll(reactions.getOrDefault(promise, List.of()));
        }
    }

    @Override
    public void block(long time) {
        micros += time;
    }

    @Override
    public long micros() {
        return micros;
    }

    @Override
    public void run(Runnable main, Runnable errorListener) {
        onError = errorListener;
        call(main);
        checkpoint();
        if (isAlive()) {
            timersPhase();
            do {
                if (isAlive() && !hasReferenced(immediates)) {
                    micros = Math.max(micros, firstGroup().expiry * 1000);
                }
                checkPhase();
                timersPhase();
            } while (isAlive());
        }
    }

    private boolean isAlive() {
        return hasReferenced(immediates) || groups.stream().anyMatch(group -> hasReferenced(group.timers));
    }

    private static boolean hasReferenced(List<Job> jobs) {
        return jobs.stream().anyMatch(job -> job.referenced);
    }

    private Group firstGroup() {
        return groups.stream()
                .sorted(Comparator.comparingLong(group -> group.expiry))
                .toList()
                .get(0);
    }

    private void checkPhase() {
        if (!immediates.isEmpty()) {
            // For what a throw has left over.
            checkpoint();
        }
        List<Job> batch = new ArrayList<>(immediates);
        while (!batch.isEmpty()) {
            Job next = batch.remove(0);
            if (!immediates.remove(next)) {
                continue;
            }
            if (call(next.callback)) {
                checkpoint();
            } else if (batch.stream().noneMatch(immediates::contains)) {
                batch = new ArrayList<>(immediates);
            }
        }
    }

    private void timersPhase() {
        long now = micros / 1000;
        if (alarm <= now) {
            while (!runDueGroups(now)) {
                // A timer threw, so the phase starts over with the same time.
            }
            alarm = groups.isEmpty() ? Long.MAX_VALUE : firstGroup().expiry;
            checkpoint();
        }
    }

    private boolean runDueGroups(long now) {
        for (int groupsRun = 0; !groups.isEmpty() && firstGroup().expiry <= now; groupsRun++) {
            Group group = firstGroup();
            if (groupsRun > 0) {
                checkpoint();
            }
            for (int timersRun = 0; !group.timers.isEmpty() && group.timers.get(0).deadline <= now; timersRun++) {
                Job timer = group.timers.get(0);
                if (timersRun > 0) {
                    checkpoint();
                }
                if (!timer.cancelled && !fire(timer)) {
                    return false;
                }
            }
            groups.remove(group);
            if (!group.timers.isEmpty()) {
                group.expiry = group.timers.get(0).deadline;
                groups.add(group);
            }
        }
        return true;
    }

    private boolean fire(Job timer) {
        timer.leaveGroup();
        long start = micros / 1000;
        boolean returned = call(timer.callback);
        if (timer.repeats) {
            timer.startAt(start);
        }
        timer.finished = groups.stream().noneMatch(group -> group.timers.contains(timer));
        return returned;
    }

    private void checkpoint() {
        while (!ticks.isEmpty() || !microtasks.isEmpty() || rejections > 0) {
            while (!ticks.isEmpty()) {
                if (!call(ticks.remove())) {
                    return;
                }
            }
            while (!microtasks.isEmpty()) {
                call(microtasks.remove());
            }
            for (; ticks.isEmpty() && rejections > 0; rejections--) {
                uncaught();
            }
        }
    }

    private boolean call(Runnable callback) {
        boolean returned = returns(callback);
        if (!returned) {
            uncaught();
        }
        return returned;
    }

    private void uncaught() {
        onError.run();
        immediate(() -> {});
    }

    private static boolean returns(Runnable callback) {
        try {
            callback.run();
            return true;
        } catch (RandomProgram.Thrown thrown) {
            return false;
        }
    }
}
