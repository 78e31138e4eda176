/** Deflate, gzip, Brotli and Zstandard. */
@NullMarked
package dev.gyre.io.compress;

import org.jspecify.annotations.NullMarked;
