/** The only package that touches GraalJS and Truffle. */
@NullMarked
package dev.gyre.js.engine;

import org.jspecify.annotations.NullMarked;
