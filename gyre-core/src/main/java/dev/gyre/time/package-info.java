/** Clocks, timers and immediates. */
@NullMarked
package dev.gyre.time;

import org.jspecify.annotations.NullMarked;
