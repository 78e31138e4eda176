/** The URL Standard. */
@NullMarked
package dev.gyre.js.web.url;

import org.jspecify.annotations.NullMarked;
