/** Bytes and text: Buffer and TextDecoder. */
@NullMarked
package dev.gyre.js.node.buffer;

import org.jspecify.annotations.NullMarked;
