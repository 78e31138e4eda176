/** TCP, TLS and Unix sockets in the loop's poll phase. */
@NullMarked
package dev.gyre.io.net;

import org.jspecify.annotations.NullMarked;
