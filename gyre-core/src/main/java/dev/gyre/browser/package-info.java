/** The browser's loop for Java programs: priorities, input, frames and idle time. */
@NullMarked
package browser;

import org.jspecify.annotations.NullMarked;
