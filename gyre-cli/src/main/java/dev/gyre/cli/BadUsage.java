package dev.gyre.cli;

import dev.gyre.js.internal.host.NodeOptions;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line and what to try, where picocli would bury that under the whole help. */
final class BadUsage implements CommandLine.IParameterExceptionHandler {
    @Override
    public int handleParseException(ParameterException fault, String[] line) {
        CommandLine command = fault.getCommandLine();
        PrintWriter err = command.getErr();
        String name = command.getCommandSpec().qualifiedName();
        if (line.length == 0) {
            command.usage(err);
            return Main.BAD_USAGE;
        }
        String problem = fault instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? describe(unmatched)
                : fault.getMessage();
        err.println(name + ": " + problem);
        err.println("Run '" + name + " --help' for the " + (command.getParent() == null ? "commands" : "options")
                + " and examples.");
        return Main.BAD_USAGE;
    }

    private static String describe(UnmatchedArgumentException fault) {
        String word = fault.getUnmatched().get(0);
        String guess = guess(word, fault.getSuggestions());
        if (fault.getCommandLine().getParent() == null) {
            return "there is no command '" + word + "'." + guess + "\nIf it is a script, use 'gyre run " + word + "'.";
        }
        if (!NodeArguments.isOption(word)) {
            return "did not expect '" + word + "'.";
        }
        String option = word.split("=", 2)[0];
        boolean isForVariable = fault.getCommandLine().getCommand() instanceof TestCommand
                && NodeOptions.allowedInVariable().contains(option);
        return "there is no option " + option + "." + (isForVariable ? " Put it in NODE_OPTIONS." : guess);
    }

    /** Picocli offers every option that starts with the same two letters. */
    private static String guess(String word, List<String> alike) {
        return alike.stream()
                .max(Comparator.comparingLong(each -> IntStream.range(1, word.length())
                        .filter(at -> each.contains(word.substring(at - 1, at + 1)))
                        .count()))
                .map(closest -> " Did you mean " + closest + "?")
                .orElse("");
    }
}
