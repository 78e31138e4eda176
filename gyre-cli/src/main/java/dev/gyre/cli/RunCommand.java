package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import dev.gyre.js.UserAction;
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
        description = "Runs a script in Node 24's callback order, or a page in Chromium's.",
        customSynopsis = {
            "gyre run [OPTION...] (FILE | - | -e CODE) [ARG...]",
            "gyre run --browser [--click SELECTOR | --key KEY]... FILE"
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class RunCommand implements Callable<Integer> {
    private static final int MAX_LOOPS = 1024;

    @Option(
            names = {"-e", "--eval"},
            paramLabel = "CODE",
            description = "Runs this code instead of a file.")
    private @Nullable String code;

    @Option(names = "--browser", description = "Runs an HTML page, or a script in an empty one, as a browser would.")
    private boolean browser;

    private final List<UserAction> actions = new ArrayList<>();

    @Option(names = "--click", paramLabel = "SELECTOR", description = "Clicks an element after the page has loaded.")
    void click(String[] selectors) {
        // Picocli gives all the values so far at each one, and first gives none.
        if (selectors != null && selectors.length > 0) {
            actions.add(UserAction.click(selectors[selectors.length - 1]));
        }
    }

    @Option(names = "--key", paramLabel = "KEY", description = "Presses a key, such as a, Enter or Control+s.")
    void key(String[] keys) {
        if (keys != null && keys.length > 0) {
            actions.add(UserAction.key(keys[keys.length - 1]));
        }
    }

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
        if (browser ? code != null || loops != null || arguments.size() != 1 : !actions.isEmpty()) {
            System.err.println(
                    browser
                            ? "gyre run: --browser takes one file, after all the options, and neither -e nor --loops."
                            : "gyre run: --click and --key need --browser.");
            return Main.BAD_USAGE;
        }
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
        if (browser) {
            return builder.runPage(file, actions);
        }
        return file.equals("-")
                ? builder.runSource(new String(System.in.readAllBytes(), StandardCharsets.UTF_8))
                : builder.runFile(file);
    }
}
