package dev.gyre.cli;

import dev.gyre.inspect.internal.playground.Playground;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "playground",
        description = "Opens a page on which you type code, and see in what order the loop runs it and why.",
        footer = {"", "Example:", "  gyre playground"},
        exitCodeOnInvalidInput = Main.BAD_USAGE)
final class PlaygroundCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "PORT", description = "Serves on this port, and not on any free one.")
    private int port;

    @Option(names = "--no-open", description = "Only prints the address. That is all it does outside a terminal.")
    private boolean onlyPrints;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new UsageException("--port is 0 to 65535, not " + port + ".");
        }
        try (Playground playground = new Playground(port, new SnippetRunner())) {
            System.out.println("The playground is at " + playground.uri() + "\nPress Ctrl+C to end it.");
            if (!onlyPrints && ThisProcess.stdio().terminals().contains(1)) {
                open(playground.uri());
            }
            playground.warmUp();
            new CountDownLatch(1).await();
            return 0;
        } catch (IOException taken) {
            throw new UsageException("cannot serve on port " + port + ": " + taken.getMessage()
                    + ". Leave --port out to take any free one.");
        }
    }

    private static void open(URI page) {
        String opener = System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open";
        try {
            new ProcessBuilder(opener, page.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException noOpener) {
            System.out.println("Open that address in a browser.");
        }
    }
}
