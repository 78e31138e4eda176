package dev.gyre.model;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Each callback logs itself and then draws its actions, so two loops that once differ in order log differently. */
final class RandomProgram {
    private static final int PROMISES = 4;

    private final Machine machine;
    private final SplittableRandom random;
    private final int longestDelay;
    private final List<String> log = new ArrayList<>();
    private final List<Machine.Handle> handles = new ArrayList<>();
    private int actionsLeft;
    private int callbacks;

    static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1;

        Thrown() {
            super(null, null, false, false);
        }
    }

    private RandomProgram(Machine machine, long seed, int actions) {
        this.machine = machine;
        this.random = new SplittableRandom(seed);
        this.longestDelay = 3 << random.nextInt(5);
        this.actionsLeft = actions;
    }

    static List<String> run(Machine machine, long seed, int actions) {
        RandomProgram program = new RandomProgram(machine, seed, actions);
        machine.run(() -> program.act(12), () -> program.log.add("error"));
        program.log.add("end at " + machine.micros());
        return program.log;
    }

    private Runnable callback(String kind) {
        String name = kind + " " + callbacks++;
        return () -> {
            log.add(name + " at " + machine.micros());
            act(random.nextInt(7));
            if (random.nextInt(8) == 0) {
                throw new Thrown();
            }
        };
    }

    private void act(int count) {
        for (int left = count; left > 0 && actionsLeft > 0; left--, actionsLeft--) {
            switch (random.nextInt(16)) {
                case 0, 1, 2, 3 -> handles.add(machine.timer(callback("timeout"), random.nextInt(longestDelay), false));
                case 4 -> startInterval();
                case 5, 6 -> handles.add(machine.immediate(callback("immediate")));
                case 7 -> machine.tick(callback("tick"));
                case 8 -> machine.microtask(callback("microtask"));
                case 9 -> machine.then(random.nextInt(PROMISES), callback("then"), callback("next then"));
                case 10 -> machine.resolve(random.nextInt(PROMISES));
                case 11 -> machine.block(random.nextInt(longestDelay * 1000));
                default -> changeAHandle();
            }
        }
    }

    private void startInterval() {
        Runnable callback = callback("interval");
        int index = handles.size();
        Runnable untilCancelled = () -> {
            if (random.nextInt(3) == 0) {
                handles.get(index).cancel();
            }
            callback.run();
        };
        handles.add(machine.timer(untilCancelled, random.nextInt(longestDelay), true));
    }

    private void changeAHandle() {
        if (handles.isEmpty()) {
            return;
        }
        Machine.Handle recent = handles.get(handles.size() - 1 - random.nextInt(Math.min(handles.size(), 10)));
        switch (random.nextInt(4)) {
            case 0 -> recent.cancel();
            case 1 -> recent.refresh();
            default -> recent.setRef(random.nextInt(4) == 0);
        }
    }
}
