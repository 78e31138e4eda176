/** Files, as promises and streams. */
@NullMarked
package dev.gyre.io.fs;

import org.jspecify.annotations.NullMarked;
