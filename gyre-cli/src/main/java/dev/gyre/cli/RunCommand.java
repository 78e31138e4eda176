package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Runs a script in Node 24's callback order.",
        customSynopsis = "gyre run (FILE | - | -e CODE) [ARG...]",
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class RunCommand implements Callable<Integer> {
    @Option(
            names = {"-e", "--eval"},
            paramLabel = "CODE",
            description = "Runs this code instead of a file.")
    private @Nullable String code;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(paramLabel = "FILE ARG", description = "The script, or - for standard input, then its arguments.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (code == null && arguments.isEmpty()) {
            System.err.println("gyre run: give a script's file, - for standard input, or -e CODE.");
            return Main.BAD_USAGE;
        }
        return start(ThisProcess.runtimeBuilder(arguments)).exited().join();
    }

    private JsRuntime start(RuntimeBuilder builder) throws IOException {
        if (code != null) {
            return builder.runSource(code);
        }
        String file = arguments.get(0);
        return file.equals("-")
                ? builder.runSource(new String(System.in.readAllBytes(), StandardCharsets.UTF_8))
                : builder.runFile(file);
    }
}
