/** The features of {@code workloads/wide}, through the embedding API and through the Java API. */
@NullMarked
package dev.gyre.bench.wide;

import org.jspecify.annotations.NullMarked;
