/** The Java half of node:fs. */
@NullMarked
package dev.gyre.js.node.fs;

import org.jspecify.annotations.NullMarked;
