/** The loop and its promises. */
@NullMarked
package dev.gyre;

import org.jspecify.annotations.NullMarked;
