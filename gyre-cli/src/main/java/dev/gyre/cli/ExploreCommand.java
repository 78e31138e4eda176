package dev.gyre.cli;

import picocli.CommandLine.Command;

@Command(name = "explore", exitCodeOnInvalidInput = Main.BAD_USAGE)
final class ExploreCommand {}
