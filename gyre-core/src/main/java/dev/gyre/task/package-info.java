/** Tasks, and the one door through which they run. For pollers and script hosts, not for programs. */
@NullMarked
package dev.gyre.task;

import org.jspecify.annotations.NullMarked;
