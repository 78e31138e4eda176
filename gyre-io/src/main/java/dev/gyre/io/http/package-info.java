/** An HTTP/1.1 server and client. */
@NullMarked
package dev.gyre.io.http;

import org.jspecify.annotations.NullMarked;
