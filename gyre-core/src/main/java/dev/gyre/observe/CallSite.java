package dev.gyre.observe;

/** A line of the user's program, in Java or in a script. */
public record CallSite(String function, String file, int line) {
    @Override
    public String toString() {
        return function + " (" + file + ":" + line + ")";
    }
}
