/** A live page and a Prometheus endpoint for the loops of a process. */
@NullMarked
package dev.gyre.inspect.dashboard;

import org.jspecify.annotations.NullMarked;
