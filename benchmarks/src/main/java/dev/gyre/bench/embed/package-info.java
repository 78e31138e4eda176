/** Calls from Java into JavaScript, beside Javet and a Node sidecar. */
@NullMarked
package dev.gyre.bench.embed;

import org.jspecify.annotations.NullMarked;
