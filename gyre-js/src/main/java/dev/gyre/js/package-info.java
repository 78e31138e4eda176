/** Runs JavaScript on a loop. */
@NullMarked
package dev.gyre.js;

import org.jspecify.annotations.NullMarked;
