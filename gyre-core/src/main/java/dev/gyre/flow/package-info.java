/** Streams with backpressure, and flow control. */
@NullMarked
package dev.gyre.flow;

import org.jspecify.annotations.NullMarked;
