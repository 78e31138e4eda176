package dev.gyre.js.internal.node.timers;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.Opaque;
import dev.gyre.engine.Realm;
import dev.gyre.internal.time.ImmediateTask;
import dev.gyre.internal.time.Immediates;
import dev.gyre.internal.time.TimerTask;
import dev.gyre.internal.time.Timers;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.limits.Guard;
import dev.gyre.js.internal.node.hooks.AsyncHooksBinding;
import dev.gyre.spi.ScriptHosting;
import dev.gyre.spi.observe.TaskKind;
import dev.gyre.time.Immediate;
import dev.gyre.time.Timer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A script's timers and immediates, which are the loop's own. */
public final class TimersBinding implements Binding {
    private static final Object[] NO_ARGUMENTS = {};

    private final Realm realm;
    private final Timers timers;
    private final Immediates immediates;
    /** Only the waiting timers whose number a script has asked for. */
    private final Map<Long, ScriptTimer> timersByNumber = new HashMap<>();

    private final Host host;
    private final int limit;
    private long lastNumber;
    /** How many more can be started before the limit could be passed. Counting those that wait takes a while. */
    private int room;

    public TimersBinding(Host host) {
        this.host = host;
        realm = host.realm();
        limit = host.settings().limits().timers;
        room = limit;
        timers = ScriptHosting.of(host.loop()).timers();
        immediates = ScriptHosting.of(host.loop()).immediates();
        host.onClose(() -> {
            timers.waiting().stream().filter(ScriptTimer.class::isInstance).forEach(Timer::cancel);
            immediates.waiting().stream()
                    .filter(ScriptImmediate.class::isInstance)
                    .forEach(Immediate::cancel);
        });
    }

    @Override
    public void export(Exports exports) {
        exports.function("startTimer", args -> new ScriptTimer(args).refresh());
        exports.function("cancelTimer", args -> {
            timer(args).cancel();
            return null;
        });
        exports.action("refreshTimer", args -> timer(args).restart());
        exports.action("setTimerRef", args -> {
            if (args.bool(1)) {
                timer(args).ref();
            } else {
                timer(args).unref();
            }
        });
        exports.function("timerHasRef", args -> timer(args).hasRef());
        exports.function("isTimerActive", args -> timer(args).isActive());
        exports.function("delayOfTimer", args -> timer(args).milliseconds);
        exports.function("timerRepeats", args -> timer(args).kind() == TaskKind.INTERVAL);
        exports.function("numberOfTimer", args -> timer(args).number());
        exports.function("timerWithNumber", args -> {
            ScriptTimer timer = timersByNumber.get(args.int64(0));
            return timer == null ? null : timer.owner;
        });

        exports.function("startImmediate", args -> immediates.add(new ScriptImmediate(args)));
        exports.action("cancelImmediate", args -> immediate(args).cancel());
        exports.action("setImmediateRef", args -> {
            if (args.bool(1)) {
                immediate(args).ref();
            } else {
                immediate(args).unref();
            }
        });
        exports.function("immediateHasRef", args -> immediate(args).hasRef());
        exports.function("isImmediateWaiting", args -> immediate(args).isWaiting());
    }

    private void countOneMore() {
        if (--room < 0) {
            long waiting = timers.waiting().stream()
                            .filter(ScriptTimer.class::isInstance)
                            .count()
                    + immediates.waiting().stream()
                            .filter(ScriptImmediate.class::isInstance)
                            .count();
            if (waiting >= limit) {
                Guard.endForTimers(host);
            }
            room = (int) Math.max(limit - waiting - 1, limit / 16);
        }
    }

    private static ScriptTimer timer(Args args) {
        return args.handle(0, ScriptTimer.class);
    }

    private static ScriptImmediate immediate(Args args) {
        return args.handle(0, ScriptImmediate.class);
    }

    private static Object[] callbackArguments(Args args) {
        return args.isAbsent(2) ? NO_ARGUMENTS : Js.restArguments(args.get(2));
    }

    /** Made from the script's object, its callback, the callback's arguments, milliseconds, and whether it repeats. */
    private final class ScriptTimer extends TimerTask implements Opaque, AsyncHooksBinding.Owned {
        private final Object owner;
        private Object callback;
        private Object[] arguments;
        private long number;
        /** Node shows -1 once the timer is cancelled. */
        private int milliseconds;

        ScriptTimer(Args args) {
            super(timers, TimeUnit.MILLISECONDS.toNanos(args.int32(3)), args.bool(4));
            countOneMore();
            milliseconds = args.int32(3);
            owner = args.get(0);
            callback = args.get(1);
            arguments = callbackArguments(args);
        }

        long number() {
            if (number == 0) {
                number = ++lastNumber;
            }
            if (isActive()) {
                timersByNumber.put(number, this);
            }
            return number;
        }

        void restart() {
            refresh();
            if (number != 0) {
                number();
            }
        }

        @Override
        public Object owner() {
            return owner;
        }

        @Override
        protected void run() {
            try {
                realm.callOn(owner, callback, arguments);
            } finally {
                if (number != 0 && !willRunAgain()) {
                    timersByNumber.remove(number);
                }
            }
        }

        @Override
        protected void release() {
            callback = Js.UNDEFINED;
            arguments = NO_ARGUMENTS;
            milliseconds = -1;
            if (number != 0) {
                timersByNumber.remove(number);
            }
        }
    }

    /** Made from the script's object, its callback and the callback's arguments. */
    private final class ScriptImmediate extends ImmediateTask implements Opaque, AsyncHooksBinding.Owned {
        private final Object owner;
        private Object callback;
        private Object[] arguments;

        ScriptImmediate(Args args) {
            super(immediates);
            countOneMore();
            owner = args.get(0);
            callback = args.get(1);
            arguments = callbackArguments(args);
        }

        @Override
        public Object owner() {
            return owner;
        }

        @Override
        protected void run() {
            realm.callOn(owner, callback, arguments);
        }

        @Override
        protected void release() {
            callback = Js.UNDEFINED;
            arguments = NO_ARGUMENTS;
        }
    }
}
