package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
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
        customSynopsis = "gyre run [OPTION...] (FILE | - | -e CODE) [ARG...]",
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class RunCommand implements Callable<Integer> {
    private static final int MAX_LOOPS = 1024;

    @Option(
            names = {"-e", "--eval"},
            paramLabel = "CODE",
            description = "Runs this code instead of a file.")
    private @Nullable String code;

    @Option(
            names = "--loops",
            paramLabel = "N",
            description = "Runs the file on N loops, which serve its listening ports together. 0 is one per core.")
    private @Nullable Integer loops;

    @Option(
            names = "--shutdown-deadline",
            paramLabel = "MS",
            description = "With --loops, how long requests may take after SIGINT or SIGTERM (${DEFAULT-VALUE}).")
    int shutdownMillis = 10_000;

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
        if (loops != null) {
            return runOnLoops(loops == 0 ? Runtime.getRuntime().availableProcessors() : loops);
        }
        return start(ThisProcess.runtimeBuilder(arguments)).exited().join();
    }

    private int runOnLoops(int count) {
        if (code != null || arguments.get(0).equals("-") || count < 0 || count > MAX_LOOPS || shutdownMillis < 0) {
            System.err.println("gyre run: --loops takes 0 to " + MAX_LOOPS
                    + " and a script's file, and --shutdown-deadline cannot be negative.");
            return Main.BAD_USAGE;
        }
        return ThisProcess.runtimeBuilder(arguments)
                .runFile(arguments.get(0), count, Duration.ofMillis(shutdownMillis))
                .shutDownOnSignals()
                .exited()
                .join();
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
