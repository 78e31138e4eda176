package dev.gyre.js.engine;

/** Lets a script hold any other Java object. */
record Handle(Object target) implements Opaque {}
