package dev.gyre.js.node;

import dev.gyre.js.engine.Exports;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import dev.gyre.poll.Outside;
import dev.gyre.time.VirtualClock;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The date and the random numbers of a runtime on virtual time. On real time it has only {@code isVirtual}. */
public final class VirtualTimeBinding implements Binding {

    private final Host host;
    private long epochMillis;

    public VirtualTimeBinding(Host host) {
        this.host = host;
    }

    @Override
    public void export(Exports exports) {
        exports.value("isVirtual", host.loop().agenda().clock() instanceof VirtualClock);
        if (!(host.loop().agenda().clock() instanceof VirtualClock clock)) {
            return;
        }
        Outside outside = host.loop().agenda().outside();
        setDate((long) host.timeOrigin() + TimeUnit.NANOSECONDS.toMillis(host.uptime()));
        exports.function("date", args -> (double) (epochMillis + TimeUnit.NANOSECONDS.toMillis(clock.read())));
        exports.action("setDate", args -> setDate(args.int64(0)));
        exports.action("block", args -> clock.advance(args.duration(0)));
        if (outside.isSeeded()) {
            SplittableRandom random = new SplittableRandom(outside.chooser().randomSeed());
            exports.function("random", args -> random.nextDouble());
        }
    }

    private void setDate(long millis) {
        epochMillis = millis - TimeUnit.NANOSECONDS.toMillis(host.loop().now());
    }
}
