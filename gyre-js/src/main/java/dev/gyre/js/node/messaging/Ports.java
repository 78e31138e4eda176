package dev.gyre.js.node.messaging;

import dev.gyre.js.host.Host;
import java.util.LinkedHashSet;
import java.util.Set;

/** A runtime's open ports. When it ends they close, and their peers on other threads hear so. */
public final class Ports {
    private final Set<Port> open = new LinkedHashSet<>();

    private Ports(Host host) {
        host.onClose(() -> open.forEach(Port::abandon));
    }

    public static Ports of(Host host) {
        return host.service(Ports.class, Ports::new);
    }

    /** How many messages have reached this runtime's ports and wait for a listener or for their turn. */
    public long backlog() {
        return open.stream().mapToLong(Port::backlog).sum();
    }

    void add(Port port) {
        open.add(port);
    }

    void remove(Port port) {
        open.remove(port);
    }
}
