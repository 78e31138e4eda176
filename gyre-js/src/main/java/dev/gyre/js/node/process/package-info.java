/** Standard input, signals, and facts about the process. */
@NullMarked
package dev.gyre.js.node.process;

import org.jspecify.annotations.NullMarked;
