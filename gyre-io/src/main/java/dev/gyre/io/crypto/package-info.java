/** Hashing and key derivation. */
@NullMarked
package dev.gyre.io.crypto;

import org.jspecify.annotations.NullMarked;
