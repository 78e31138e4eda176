/** Runs a loop in one chosen order, with no test framework. */
@NullMarked
package dev.gyre.inspect.explore;

import org.jspecify.annotations.NullMarked;
