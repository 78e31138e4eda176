/** Worker threads: runtimes that a script starts. */
@NullMarked
package dev.gyre.js.node.worker;

import org.jspecify.annotations.NullMarked;
