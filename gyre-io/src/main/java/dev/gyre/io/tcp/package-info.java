/** TCP and TLS clients and servers, with promises and streams. */
@NullMarked
package dev.gyre.io.tcp;

import org.jspecify.annotations.NullMarked;
