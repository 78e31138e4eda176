package dev.gyre.cli;

import picocli.CommandLine.Command;

@Command(name = "doctor", exitCodeOnInvalidInput = Main.BAD_USAGE)
final class DoctorCommand {}
