package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gyre.cli.Markdown.Block;
import dev.gyre.js.JsRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Runs the fenced blocks of every Markdown file. CONTRIBUTING.md says how each kind is written. {@code -Dpages=WORD} picks pages. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DocsTest {
    private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--?[a-zA-Z][\\w-]*");

    @TempDir
    static Path scratch;

    private static @Nullable Terminal terminal;

    record Example(
            String place,
            String language,
            String code,
            @Nullable String output) {
        @Override
        public String toString() {
            return place;
        }
    }

    static List<Markdown> pages() throws IOException {
        // The playground's lessons are part of the product, and PlaygroundTest runs them.
        return Markdown.all().stream()
                .filter(page -> !page.file().endsWith("playground/lessons.md"))
                .filter(page -> page.toString().contains(System.getProperty("pages", "")))
                .toList();
    }

    private static boolean isProgram(Block block) {
        return block.is("js") || block.is("cjs") || block.is("java");
    }

    @TestFactory
    Stream<DynamicTest> programsRun(@TempDir Path folder) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Markdown page : pages()) {
            List<Block> blocks = page.blocks();
            for (int at = 0; at < blocks.size(); at++) {
                Block block = blocks.get(at);
                boolean hasOutput = at + 1 < blocks.size() && blocks.get(at + 1).is("output");
                if (isProgram(block)) {
                    String output = hasOutput ? blocks.get(at + 1).text() : null;
                    examples.add(new Example(block.place(), block.language(), block.text(), output));
                }
            }
        }
        return examples.stream()
                .map(example -> dynamicTest(
                        example.place(),
                        () -> assertTimeoutPreemptively(
                                Duration.ofSeconds(90), () -> run(example, Files.createTempDirectory(folder, "")))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void commandsPrintWhatIsShown(Markdown page) throws IOException {
        if (terminal == null) {
            terminal = new Terminal(scratch);
        }
        terminal.emptyFolder();
        for (Block block : page.blocks()) {
            Optional<String> file = block.attribute("file");
            if (file.isPresent()) {
                terminal.write(file.get(), block.text());
            } else if (block.is("console")) {
                for (Transcript transcript : Transcript.of(block.text())) {
                    transcript.check(terminal);
                }
            }
        }
    }

    @AfterAll
    static void closeTerminal() throws IOException {
        if (terminal != null) {
            terminal.close();
        }
    }

    @Test
    void aTranscriptHoldsWordsAndOrderButNotTimes() {
        Transcript shown =
                Transcript.of("$ gyre test\n  ok  a (1.5ms)\n...\nok ... c\n").get(0);
        assertThat(shown.firstMissing("start\nok a (20 s)\nok b c\n")).isEmpty();
        assertThat(shown.firstMissing("ok b c\nok a (1.5ms)\n")).contains("ok ... c");
        assertThat(shown.firstMissing("ok z (1.5ms)\nok b c\n")).contains("  ok  a (1.5ms)");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void noBlockGoesUnchecked(Markdown page) {
        List<Block> blocks = page.blocks();
        List<String> faults = new ArrayList<>();
        for (int at = 0; at < blocks.size(); at++) {
            try {
                checkUnlessRun(page, blocks, at);
            } catch (AssertionError | IOException | CommandLine.ParameterException fault) {
                faults.add(blocks.get(at) + ": " + fault.getMessage());
            }
        }
        assertThat(faults).isEmpty();
    }

    private static void checkUnlessRun(Markdown page, List<Block> blocks, int at) throws IOException {
        Block block = blocks.get(at);
        Optional<String> runner = block.attribute("by");
        Optional<String> source = block.attribute("from");
        Optional<String> file = block.attribute("file");
        if (source.isPresent()) {
            assertThat(strippedLines(Files.readString(Command.ROOT.resolve(source.get()))))
                    .containsSubsequence(strippedLines(block.text()));
        }
        if (runner.isPresent()) {
            String test = Files.readString(Command.ROOT.resolve(runner.get()));
            assertThat(test.contains(page.toString())
                            || strippedLines(block.text()).stream().allMatch(test::contains))
                    .as("%s names %s, or has its lines", runner.get(), page)
                    .isTrue();
        } else if (file.isPresent()) {
            boolean isNamed = blocks.stream()
                    .anyMatch(other -> other.text().contains(file.get().replaceFirst(".*/", "")));
            assertThat(blocks.subList(at, blocks.size()))
                    .as("A console block runs %s", file.get())
                    .anyMatch(later ->
                            later.is("console") && (isNamed || later.text().contains("gyre test")));
        } else if (block.is("output")) {
            assertThat(at > 0 && isProgram(blocks.get(at - 1)))
                    .as("It follows a program")
                    .isTrue();
        } else if (block.is("sh")) {
            checkCommands(block);
        } else if (block.is("text", "synopsis")) {
            block.text().lines().forEach(DocsTest::checkSynopsis);
        } else {
            assertThat(source.isPresent()
                            || isProgram(block)
                            || block.is("console")
                            || block.is("text", "diagram")
                            || DiagnosisTest.runs(page, block))
                    .as("A test runs a block of %s. See CONTRIBUTING.md#examples-in-the-manual", block.info())
                    .isTrue();
        }
    }

    private static List<String> strippedLines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    private static void checkCommands(Block block) {
        List<Typed> commands = strippedLines(block.text().replace("\\\n", "")).stream()
                .filter(line -> !line.matches("(npm install|cd |#).*"))
                .map(Typed::of)
                .toList();
        assertThat(commands).as("gyre's commands").isNotEmpty().allMatch(Typed::isGyre);
        commands.forEach(Typed::parse);
    }

    private static void checkSynopsis(String line) {
        String[] words = line.split(" ", -1);
        if (words[0].startsWith("bin/")) {
            assertThat(Command.ROOT.resolve(words[0])).isExecutable();
        } else if (words[0].equals("gyre")) {
            CommandLine gyre = Main.commandLine(false);
            CommandLine command = words[1].matches("(?!node$)[a-z]+")
                    ? gyre.getSubcommands().get(words[1])
                    : gyre.getSubcommands().get("run");
            assertThat(command).as(line).isNotNull();
            assertThat(OPTION.matcher(line).results().map(MatchResult::group))
                    .allMatch(option -> Stream.of(command, gyre)
                            .anyMatch(each -> each.getCommandSpec().findOption(option) != null));
        }
    }

    private static void run(Example example, Path folder) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (example.language().equals("java")) {
            runJava(example, folder, out);
        } else {
            runScript(example, folder, out);
        }
        if (example.output() != null) {
            assertThat(out.toString(UTF_8)).as(example.place()).isEqualTo(example.output());
        }
    }

    private static void runScript(Example example, Path folder, ByteArrayOutputStream out) throws Exception {
        Path file = folder.resolve(example.language().equals("js") ? "example.mjs" : "example.cjs");
        Files.writeString(file, example.code());
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (JsRuntime runtime = ThisProcess.runtimeBuilder(List.of(file.toString()))
                .directory(folder)
                .stdio(InputStream.nullInputStream(), out, err)
                .runFile(file.toString())) {
            assertThat(runtime.exited().get(1, TimeUnit.MINUTES))
                    .as(() -> example + "\n" + err.toString(UTF_8))
                    .isZero();
        }
    }

    private static void runJava(Example example, Path folder, ByteArrayOutputStream out) throws Exception {
        var isImport = example.code()
                .lines()
                .collect(
                        Collectors.partitioningBy(line -> line.matches("import [\\w .*]+;"), Collectors.joining("\n")));
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                isImport.get(true) + "\npublic class Example { public static void run() throws Exception {\n"
                        + isImport.get(false) + "\n}}");
        ByteArrayOutputStream problems = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, problems, "-proc:none", "-encoding", "UTF-8", source.toString());
        assertThat(status).as(() -> example + "\n" + problems.toString(UTF_8)).isZero();

        PrintStream console = System.out;
        System.setOut(new PrintStream(out, true, UTF_8));
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, DocsTest.class.getClassLoader())) {
            loader.loadClass("Example").getMethod("run").invoke(null);
        } finally {
            System.setOut(console);
        }
    }
}
