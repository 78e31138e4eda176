/** What reaches a loop from outside: the inbox, the pool and the poller. */
@NullMarked
package dev.gyre.poll;

import org.jspecify.annotations.NullMarked;
