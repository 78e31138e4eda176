/** HTTP servers that answer the same three requests. */
@NullMarked
package dev.gyre.bench.http;

import org.jspecify.annotations.NullMarked;
