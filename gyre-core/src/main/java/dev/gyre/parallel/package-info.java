/** Ways to do CPU-heavy work: in slices, or on several loops with channels between them. */
@NullMarked
package dev.gyre.parallel;

import org.jspecify.annotations.NullMarked;
