package dev.gyre.js.node.flow;

import dev.gyre.js.engine.Exports;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import dev.gyre.observe.LoopObserver;
import dev.gyre.task.Dispatcher;

/** Tells observers of a script's writes to a stream that had asked it to wait. */
public final class MarksBinding implements Binding {
    private final Dispatcher dispatcher;

    public MarksBinding(Host host) {
        this.dispatcher = host.loop().agenda().dispatcher();
    }

    @Override
    public void export(Exports exports) {
        exports.action("wrotePastMark", args -> {
            LoopObserver observer = dispatcher.observer();
            if (observer != null) {
                observer.pastMark(args.get(0), args.string(3), (long) args.number(1), (long) args.number(2));
            }
        });
    }
}
