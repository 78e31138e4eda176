package dev.gyre.cli;

/** The command line is wrong. The message follows the command's name. */
final class UsageException extends RuntimeException {
    static final String GIVE_WRITABLE = "Name a file in a folder that exists, and that you may write to.";

    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
