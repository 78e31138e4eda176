/** Watches a loop and names the lines that harm it. */
@NullMarked
package dev.gyre.inspect.doctor;

import org.jspecify.annotations.NullMarked;
