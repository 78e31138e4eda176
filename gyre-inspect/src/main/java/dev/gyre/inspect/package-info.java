/** Tools that watch or steer a loop. */
@NullMarked
package dev.gyre.inspect;

import org.jspecify.annotations.NullMarked;
