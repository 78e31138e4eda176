package dev.gyre.cli;

import dev.gyre.js.RuntimeBuilder;
import picocli.CommandLine.Command;

/** The clock and the order of a run. */
@Command
final class ScheduleOptions {
    RuntimeBuilder applyTo(RuntimeBuilder builder) {
        return builder;
    }
}
