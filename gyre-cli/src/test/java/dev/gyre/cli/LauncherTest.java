package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/gyre as a user would. */
class LauncherTest {
    private static final Path LAUNCHER = Command.ROOT.resolve("bin/gyre");

    @TempDir
    static Path folder;

    private static boolean compiles;

    @BeforeAll
    static void build() throws Exception {
        Command version = gyre(Map.of(), "--version");
        assertThat(version.out()).as(version.err()).containsPattern("JavaScript: (compiled|interpreted)");
        compiles = version.out().contains("JavaScript: compiled");
        assertThat(compiles).isEqualTo(version.out().contains("Java 25"));
    }

    private static Command gyre(Map<String, String> environment, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(LAUNCHER.toString()));
        command.addAll(List.of(arguments));
        return Command.run(folder, environment, "", command);
    }

    @Test
    void runsAFileAsPeopleSaveItThroughALinkInAnyLocale() throws Exception {
        Path script = Files.createDirectories(folder.resolve("mes scripts")).resolve("café.js");
        Files.writeString(
                script,
                String.join(
                        "\r\n",
                        "\uFEFF#!/usr/bin/env node",
                        "console.log(process.argv.slice(2), process.env.LC_ALL);",
                        "process.exitCode = 3;"));
        Path link = Files.createSymbolicLink(folder.resolve("my gyre"), LAUNCHER);

        Command run = Command.run(
                folder,
                Map.of("LC_ALL", "C"),
                "",
                List.of(link.toString(), "run", "mes scripts/café.js", "--help", "@é", "-e"));

        assertThat(run).isEqualTo(new Command(3, "[ '--help', '@é', '-e' ] C\n", ""));
    }

    @Test
    void readsAScriptFromStandardInput() throws Exception {
        Command run =
                Command.run(folder, Map.of(), "console.log(await 6 * 7)", List.of(LAUNCHER.toString(), "run", "-"));
        assertThat(run).isEqualTo(new Command(0, "42\n", ""));
    }

    @Test
    void badUsageHasNodesStatus() throws Exception {
        assertThat(gyre(Map.of(), "run").status()).isEqualTo(9);
        assertThat(gyre(Map.of(), "run", "--fast", "a.js").err()).contains("--fast");
    }

    @Test
    void aSettingThatIsNoJdkIsNamed() throws Exception {
        Command run = gyre(Map.of("GYRE_JAVA_HOME", folder.toString()), "--version");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("GYRE_JAVA_HOME", "not a JDK");
    }

    @Test
    void runningOutOfMemoryIsOneLine() throws Exception {
        Command run = gyre(
                Map.of("GYRE_JAVA_OPTS", "-Xmx128m"),
                "run",
                "-e",
                "for (const a = []; ; ) a.push(new Uint8Array(1e7))");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsIgnoringCase("memory").doesNotContain(".java:");
    }

    @Test
    void aLongTraceFitsASmallHeap() throws Exception {
        String script = "let left = 150000; (function again() { if (left--) setImmediate(again); })()";
        Command run = gyre(Map.of("GYRE_JAVA_OPTS", "-Xmx96m"), "trace", "-e", script);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("dropped", "150001");
    }

    /** A compiler that does not fit its JVM fails quietly and leaves the script interpreted. */
    @Test
    void hotCodeThatAllocatesIsCompiled() throws Exception {
        assumeTrue(compiles, "needs a JDK 25");
        String script = """
                class Point { constructor(x) { this.x = x; } }
                function hot(i) { return [new Point(i), { text: `${i}` }].length; }
                let sum = 0;
                for (let i = 0; i < 15000; i++) sum += await Promise.resolve(i).then(hot);
                process.nextTick(() => setImmediate(() => console.log(sum)));
                """;
        Command run = gyre(
                Map.of(
                        "GYRE_JAVA_OPTS",
                        "-Dpolyglot.engine.TraceCompilation=true -Dpolyglot.engine.BackgroundCompilation=false"),
                "run",
                "-e",
                script);
        assertThat(run.out()).isEqualTo("30000\n");
        assertThat(run.err())
                .containsPattern("opt done.* hot ")
                .containsPattern("opt done.*Tier 2")
                .doesNotContain("opt failed");
    }
}
