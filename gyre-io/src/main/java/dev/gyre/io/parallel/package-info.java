/** A server on every loop of a group. */
@NullMarked
package dev.gyre.io.parallel;

import org.jspecify.annotations.NullMarked;
