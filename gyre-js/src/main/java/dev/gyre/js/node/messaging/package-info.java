/** Ports and the messages that pass between them, on one thread or across several. */
@NullMarked
package node.messaging;

import org.jspecify.annotations.NullMarked;
