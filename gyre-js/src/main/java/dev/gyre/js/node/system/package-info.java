/** The machine and its terminal. */
@NullMarked
package dev.gyre.js.node.system;

import org.jspecify.annotations.NullMarked;
