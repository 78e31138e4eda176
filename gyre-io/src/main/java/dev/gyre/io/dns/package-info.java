/** Name lookup, by the system on the pool or by DNS queries on the loop. */
@NullMarked
package dev.gyre.io.dns;

import org.jspecify.annotations.NullMarked;
