package dev.gyre.observe;

/** A line of the user's program, in Java or in a script. */
public record CallSite(String function, String file, int line) {
    /** Whether the line is in an installed package, not in the program itself. */
    public boolean isInPackage() {
        return file.contains("/node_modules/") || file.contains("\\node_modules\\");
    }

    @Override
    public String toString() {
        return function + " (" + file + ":" + line + ")";
    }
}
