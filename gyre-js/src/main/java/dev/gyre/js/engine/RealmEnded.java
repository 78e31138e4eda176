package dev.gyre.js.engine;

/** Unwinds a script whose runtime has ended. Neither {@code catch} nor {@code finally} in the script sees it. */
public final class RealmEnded extends Error {
    private static final long serialVersionUID = 1;

    RealmEnded() {
        super("The script's runtime has ended.", null, false, false);
    }
}
