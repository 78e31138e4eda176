/** What the I/O packages share. */
@NullMarked
package dev.gyre.io;

import org.jspecify.annotations.NullMarked;
