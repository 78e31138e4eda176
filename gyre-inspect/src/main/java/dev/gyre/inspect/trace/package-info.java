/** Records what a loop did, and shows it as a table, a page or a timeline. */
@NullMarked
package dev.gyre.inspect.trace;

import org.jspecify.annotations.NullMarked;
