/** Tests of asynchronous code on virtual time, for JUnit 5. */
@NullMarked
package dev.gyre.junit;

import org.jspecify.annotations.NullMarked;
