/** Measures a loop cheaply enough to leave on, and hands the figures to other tools. */
@NullMarked
package dev.gyre.inspect.metrics;

import org.jspecify.annotations.NullMarked;
