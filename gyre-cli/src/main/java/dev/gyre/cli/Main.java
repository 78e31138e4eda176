package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import java.util.Objects;
import picocli.AutoComplete.GenerateCompletion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** The {@code gyre} command. */
@Command(
        name = "gyre",
        description = "The JavaScript event loop, for the JVM.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        exitCodeOnInvalidInput = Main.BAD_USAGE)
public final class Main {
    /** Node's status for an invalid argument. */
    static final int BAD_USAGE = 9;

    private Main() {}

    public static void main(String[] args) {
        // Reading the other commands' options would slow the start of every script.
        System.exit(commandLine(args.length > 0 && args[0].equals("run")).execute(args));
    }

    static CommandLine commandLine(boolean onlyRun) {
        CommandLine gyre = new CommandLine(new Main()).addSubcommand(new RunCommand());
        if (!onlyRun) {
            gyre.addSubcommand(new TraceCommand())
                    .addSubcommand(new DoctorCommand())
                    .addSubcommand(new ExploreCommand())
                    .addSubcommand("completion", new GenerateCompletion());
        }
        return gyre
                // What follows the script's name is the script's, whatever it looks like.
                .setStopAtPositional(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Main::reportFault);
    }

    private static int reportFault(Exception fault, CommandLine command, CommandLine.ParseResult parsed) {
        if (fault instanceof UsageException) {
            command.getErr().println("gyre " + command.getCommandName() + ": " + fault.getMessage());
            return BAD_USAGE;
        }
        Throwable cause = Objects.requireNonNullElse(fault.getCause(), fault);
        command.getErr()
                .println(
                        cause instanceof OutOfMemoryError
                                ? "gyre: out of memory (" + cause.getMessage()
                                        + "). GYRE_JAVA_OPTS=-Xmx... sets the limit."
                                : "gyre: " + cause);
        return 1;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String mode = JsRuntime.isCompiling() ? "compiled" : "interpreted; the compiler needs a JDK 25";
            return new String[] {
                "gyre "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(unpackaged)"),
                "Java " + Runtime.version(),
                "JavaScript: " + mode
            };
        }
    }
}
