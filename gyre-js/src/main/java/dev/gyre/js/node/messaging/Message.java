package dev.gyre.js.node.messaging;

import dev.gyre.js.engine.Cloned;
import java.util.List;

/**
 * What one {@code postMessage} sends.
 *
 * @param ports the ends that travel with it
 * @param isBroadcast whether several ports may read it
 */
public record Message(Cloned value, List<Mailbox> ports, boolean isBroadcast) {
    /** For a message that will never arrive: the ports inside it are lost, and their peers hear so. */
    public void discard() {
        ports.forEach(Mailbox::close);
    }
}
