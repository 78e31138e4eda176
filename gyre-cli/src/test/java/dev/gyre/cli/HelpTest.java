package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.internal.host.NodeOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The help, and what a wrong command line is told. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HelpTest {
    @TempDir
    Path folder;

    private static Command gyre(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Typed.of(line).words().toArray(String[]::new));
        return new Command(status, out.toString(), err.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "run", "test", "trace", "doctor", "explore", "playground", "help"})
    void theHelpFitsATerminalAndItsExamplesParse(String command) {
        String help = gyre("help " + command).out();
        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
        assertThat(help).contains("Usage: gyre " + command, "\nExample");
        assertThat(help.substring(help.indexOf("\nExample")).lines().filter(line -> line.startsWith(" ")))
                .isNotEmpty()
                .allSatisfy(example -> {
                    assertThat(example).startsWith("  gyre " + command);
                    Typed.of(example).parse();
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | gyre run app.js
            runn app.js                               | there is no command 'runn'. Did you mean run?
            app                                       | use 'gyre run app'
            run                                       | give a script's file
            run --brwser app.js                       | gyre run: there is no option --brwser. Did you mean --browser?
            test --explor                             | Did you mean --explore?
            test --no-warnings                        | Put it in NODE_OPTIONS.
            playground app.js                         | did not expect 'app.js'
            explore --runs many app.js                | Run 'gyre explore --help'
            run --seed x app.js                       | number
            doctor --for soon app.js                  | such as 50ms, 10s or 2m
            doctor --budget 0 app.js                  | such as 50ms, 10s or 2m
            run --env-file DIR/none app.js            | use --env-file-if-exists
            test DIR                                  | Name a file such as a.test.js
            test DIR/none.js                          | Give a file, a folder or a glob.
            doctor --json DIR/no/out app.js           | a folder that exists
            doctor --html DIR app.js                  | a folder that exists
            trace -o DIR/no/out app.js                | a folder that exists
            test --reporter junit=DIR/no/out DIR      | a folder that exists
            """)
    void aWrongCommandLineIsRefusedWithANextStep(String line, String advice) {
        Command refusal = gyre(line.replace("DIR", "'" + folder + "'"));
        assertThat(refusal.err()).contains(advice);
        assertThat(refusal.status()).isEqualTo(Main.BAD_USAGE);
    }

    @Test
    void testsInJsxAskForAPage() throws IOException {
        Files.createFile(folder.resolve("a.test.jsx"));
        assertThat(gyre("test '" + folder + "'").err()).contains("Add --browser.");
    }

    @Test
    void aPortInUseSaysHowToGetAFreeOne() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(gyre("playground --port " + taken.getLocalPort()).err()).contains("Leave --port out");
            assertThat(gyre("run --metrics --dashboard-port " + taken.getLocalPort() + " app.js")
                            .err())
                    .contains("0 for any free one");
        }
    }

    /** It looks for the heap's limit before a JVM can be asked where the options end. */
    @Test
    void theLauncherKnowsWhichOptionsTakeAValue() throws IOException {
        Pattern withValue = Pattern.compile(Pattern.compile("with_value\\+?='(.*)'")
                .matcher(Files.readString(Command.ROOT.resolve("bin/gyre")))
                .results()
                .map(part -> part.group(1))
                .collect(Collectors.joining()));
        assertThat(NodeOptions.allowedInVariable())
                .allMatch(name -> withValue.matcher(name).matches() == takesNextWord(name));
        assertThat(Stream.of("run", "trace", "doctor", "explore")
                        .map(Main.commandLine(false).getSubcommands()::get)
                        .flatMap(command -> command.getCommandSpec().optionsMap().entrySet().stream()))
                .allMatch(option -> withValue.matcher(option.getKey()).matches()
                        == option.getValue().arity().min() > 0);
    }

    private static boolean takesNextWord(String nodeOption) {
        try {
            return NodeOptions.lengthAt(List.of(nodeOption, "1"), 0) == 2;
        } catch (IllegalArgumentException wrongValue) {
            return true;
        }
    }
}
