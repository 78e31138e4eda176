/** Seeded schedules, and the search among them for one that makes a program fail. */
@NullMarked
package dev.gyre.inspect.explore;

import org.jspecify.annotations.NullMarked;
