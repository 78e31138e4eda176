package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.inspect.doctor.Doctor;
import dev.gyre.inspect.doctor.Report;
import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import dev.gyre.poll.WorkerPool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The doctor's verdict on the programs in tests/diagnosis/doctor and in the manual, whose culprits are marked. */
class DiagnosisTest {
    private static final Pattern MARK = Pattern.compile(" // <- ([a-z-]+)$", Pattern.MULTILINE);
    private static final Path MANUAL = Command.ROOT.resolve("docs/diagnosis.md");
    private static final int DEADLINE_SECONDS = 90;

    /** @param file what to save it as; a page's script ends in {@code .js} */
    record Program(String name, String file, String code) {
        /** Such as {@code long-task app.mjs:3}. */
        List<String> culprits() {
            return MARK.matcher(code)
                    .results()
                    .map(mark -> mark.group(1) + " " + file + ":" + lineAt(code, mark.end()))
                    .toList();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static long lineAt(String text, int offset) {
        return text.substring(0, offset).lines().count();
    }

    static List<Program> programs() throws IOException {
        List<Program> programs = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Command.ROOT.resolve("tests/diagnosis/doctor"))) {
            for (Path file : files.filter(path -> path.toString().endsWith("js"))
                    .sorted()
                    .toList()) {
                String name = file.getFileName().toString();
                programs.add(new Program(name, name, Files.readString(file)));
            }
        }
        Markdown manual = Markdown.of(MANUAL, Files.readString(MANUAL));
        for (Markdown.Block block : manual.blocks()) {
            if (runs(manual, block)) {
                String file = block.text().contains("document.") ? "page.js" : "app.mjs";
                programs.add(new Program(block.place(), file, block.text()));
            }
        }
        return programs;
    }

    static boolean runs(Markdown page, Markdown.Block block) {
        return page.file().equals(MANUAL) && (block.is("js") || block.is("javascript"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    @Timeout(value = 2 * DEADLINE_SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void namesTheCulpritOrNothing(Program program, @TempDir Path folder) throws Exception {
        String file = Files.writeString(
                        folder.resolve(program.file()),
                        MARK.matcher(program.code()).replaceAll(""))
                .toString();
        CompletableFuture<Doctor> doctor = new CompletableFuture<>();
        RuntimeBuilder builder = ThisProcess.runtimeBuilder(List.of(file))
                .directory(folder)
                // The jobs of a program that was stopped may still fill the shared one.
                .loop(settings -> settings.pool(new WorkerPool(4)))
                .stdio(InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
                .beforeMain(loop -> doctor.complete(Doctor.attach(loop)));

        try (JsRuntime runtime = file.endsWith(".js") ? builder.runPage(file, List.of()) : builder.runFile(file)) {
            if (program.culprits().isEmpty()) {
                assertThat(runtime.exited().get()).isZero();
                Report report = doctor.get().report();
                assertThat(report.findings()).as(report::text).isEmpty();
            } else {
                Report report = awaitFinding(doctor.get(), runtime);
                runtime.loop().stop();
                assertThat(report.findings().stream()
                                .limit(1)
                                .map(found -> found.kind().id() + " "
                                        + Path.of(found.file()).getFileName() + ":" + found.line()))
                        .as(report::text)
                        .containsAnyElementsOf(program.culprits());
            }
        }
    }

    /** Some never end, and there is no need to sit out the rest. */
    private static Report awaitFinding(Doctor doctor, JsRuntime runtime) throws InterruptedException {
        Instant deadline = Instant.now().plusSeconds(DEADLINE_SECONDS);
        while (true) {
            Thread.sleep(250);
            boolean isOver = runtime.exited().isDone() || Instant.now().isAfter(deadline);
            Report report = doctor.report();
            if (isOver || !report.findings().isEmpty()) {
                return report;
            }
        }
    }
}
