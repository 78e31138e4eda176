package dev.gyre.cli;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * The starts that need no picocli, whose reading of a command's annotations would take a tenth of a script's start:
 * {@code gyre run} with none but Node's options, and Node's own command line, which {@code process.execPath} takes.
 */
final class NodeCommand {
    /** The command line is for picocli. */
    static final int NOT_MINE = Integer.MIN_VALUE;

    private NodeCommand() {}

    /** Returns the exit status. */
    static int run(List<String> line) {
        if (line.isEmpty()) {
            return NOT_MINE;
        }
        String first = line.get(0);
        boolean isRun = first.equals("run");
        boolean isNamed = isRun || first.equals("node");
        if (!isNamed && !isNodes(first)) {
            return NOT_MINE;
        }
        RunCommand command = new RunCommand();
        try {
            List<String> rest = command.run.node.takeFrom(line.subList(isNamed ? 1 : 0, line.size()), other -> 1);
            boolean hasOthers = !rest.isEmpty() && NodeArguments.isOption(rest.get(0));
            command.run.arguments = !rest.isEmpty() && rest.get(0).equals("--") ? rest.subList(1, rest.size()) : rest;
            if (isRun) {
                return hasOthers || !command.run.isGiven() ? NOT_MINE : command.call();
            }
            return hasOthers ? answer(rest.get(0)) : runAsNode(command);
        } catch (UsageException wrong) {
            System.err.println((isRun ? "gyre run: " : "gyre: ") + wrong.getMessage());
            return Main.BAD_USAGE;
        } catch (IOException | RuntimeException fault) {
            System.err.println(Main.describe(fault));
            return 1;
        }
    }

    /** Whether a first word is an option or a file, and so cannot be a misspelt command. */
    static boolean isNodes(String word) {
        return word.startsWith("-")
                ? !Set.of("-h", "--help", "-V", "--version").contains(word)
                : word.contains("/") || word.contains(".");
    }

    private static int runAsNode(RunCommand command) throws IOException {
        if (!command.run.isGiven()) {
            command.run.arguments = List.of("-");
        }
        SignalDeath.arrange();
        return command.call();
    }

    private static int answer(String option) {
        if (!option.equals("-v") && !option.equals("--version")) {
            throw new UsageException(
                    "bad option: " + option + ". Gyre's own options follow a command: see 'gyre --help'.");
        }
        return run(List.of("node", "-p", "process.version"));
    }
}
