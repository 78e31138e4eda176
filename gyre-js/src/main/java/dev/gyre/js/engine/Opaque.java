package dev.gyre.js.engine;

import com.oracle.truffle.api.interop.TruffleObject;

/** Marks a Java object that scripts may hold, though not look into, with no wrapper around it. */
public interface Opaque extends TruffleObject {}
