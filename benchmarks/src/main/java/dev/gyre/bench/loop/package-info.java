/** The Java loop against other Java loops. */
@NullMarked
package dev.gyre.bench.loop;

import org.jspecify.annotations.NullMarked;
