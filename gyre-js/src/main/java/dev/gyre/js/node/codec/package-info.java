/** Compression and hashing for scripts. */
@NullMarked
package dev.gyre.js.node.codec;

import org.jspecify.annotations.NullMarked;
