package dev.gyre.cli;

/** The command line is wrong. The message follows the command's name. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
