package dev.gyre.cli;

import picocli.CommandLine.Command;

@Command(name = "trace", exitCodeOnInvalidInput = Main.BAD_USAGE)
final class TraceCommand {}
