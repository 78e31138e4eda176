package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import java.util.List;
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
        customSynopsis = {"gyre COMMAND [OPTION...] [FILE] [ARG...]", "   or: gyre FILE [ARG...]"},
        commandListHeading = "%nCommands:%n",
        optionListHeading = "%n",
        footer = {
            "",
            "Examples:",
            "  gyre run app.js        # as node app.js would",
            "  gyre test --explore    # finds the tests that pass only by luck",
            "  gyre doctor server.js  # names the line that makes it slow",
            "  gyre playground        # shows why callbacks run in their order",
            "",
            "Each command has its own help, such as 'gyre run --help'."
        },
        exitCodeOnInvalidInput = Main.BAD_USAGE)
public final class Main {
    /** Node's status for an invalid argument. */
    static final int BAD_USAGE = 9;

    /** The status of a process that SIGPIPE ended. */
    static final int BROKEN_PIPE = 141;

    private Main() {}

    public static void main(String[] args) {
        UsersLocale.giveToScripts(ThisProcess.environment());
        HeapTrimmer.startIfAsked();
        // Node asks the system for a name's address each time. The JVM would keep the answer for 30 seconds.
        System.getProperties().putIfAbsent("sun.net.inetaddr.ttl", "0");
        System.exit(execute(args));
    }

    /** Returns the exit status. */
    static int execute(String[] args) {
        int status = NodeCommand.run(List.of(args));
        return status != NodeCommand.NOT_MINE ? status : commandLineFor(args).execute(args);
    }

    /** Reading a command's annotations takes time, so the everyday commands skip the others'. */
    private static CommandLine commandLineFor(String[] args) {
        return args.length > 0 && args[0].equals("test")
                ? configure(new CommandLine(new Main()).addSubcommand(new TestCommand()))
                : commandLine(args.length > 1 && args[0].equals("run"));
    }

    static CommandLine commandLine(boolean onlyRun) {
        CommandLine gyre = new CommandLine(new Main()).addSubcommand(new RunCommand());
        if (!onlyRun) {
            gyre.addSubcommand(new TestCommand())
                    .addSubcommand(new TraceCommand())
                    .addSubcommand(new DoctorCommand())
                    .addSubcommand(new ExploreCommand())
                    .addSubcommand(new PlaygroundCommand())
                    .addSubcommand("completion", new GenerateCompletion())
                    .addSubcommand(new CommandLine.HelpCommand());
            describe(
                    gyre,
                    "completion",
                    "Prints a script that completes commands in bash or zsh.",
                    "source <(gyre completion)");
            describe(gyre, "help", "Shows the help of a command.", "gyre help run");
        }
        return configure(gyre);
    }

    /** For the commands that picocli supplies. */
    private static void describe(CommandLine gyre, String name, String description, String example) {
        Objects.requireNonNull(gyre.getSubcommands().get(name))
                .getCommandSpec()
                .name(name)
                .usageMessage()
                .header(new String[0])
                .description(description)
                .footer("", "Example:", "  " + example);
    }

    private static CommandLine configure(CommandLine gyre) {
        gyre
                // What follows the script's name is the script's, whatever it looks like.
                .setStopAtPositional(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(new BadUsage())
                .setExecutionExceptionHandler(Main::reportFault);
        if (gyre.getSubcommands().containsKey("test")) {
            // Test files take no arguments, so options may follow them.
            gyre.getSubcommands().get("test").setStopAtPositional(false);
        }
        return gyre;
    }

    private static int reportFault(Exception fault, CommandLine command, CommandLine.ParseResult parsed) {
        if (fault instanceof UsageException) {
            command.getErr().println("gyre " + command.getCommandName() + ": " + fault.getMessage());
            return BAD_USAGE;
        }
        command.getErr().println(describe(fault));
        return 1;
    }

    static String describe(Throwable fault) {
        Throwable cause = Objects.requireNonNullElse(fault.getCause(), fault);
        return cause instanceof OutOfMemoryError
                ? "gyre: out of memory (" + cause.getMessage() + "). GYRE_JAVA_OPTS=-Xmx... sets the limit."
                : "gyre: " + cause;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String why = System.getProperty("gyre.whyInterpreted", "the JVM's options leave the compiler off");
            String mode = JsRuntime.isCompiling() ? "compiled" : "interpreted; " + why;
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
