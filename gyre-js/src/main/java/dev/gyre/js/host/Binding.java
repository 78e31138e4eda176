package dev.gyre.js.host;

import dev.gyre.js.engine.Exports;

/**
 * The Java half of a built-in module. A built-in script's {@code binding('node.Timers')} makes a {@code
 * dev.gyre.js.node.TimersBinding} through its public constructor, which takes the {@link Host}, once in each runtime.
 */
public interface Binding {
    void export(Exports exports);
}
