package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.internal.node.test.TestEvent;
import dev.gyre.js.internal.node.test.TestListener.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptedSearchTest {
    private static final String FLAKY = """
            require('node:test')('guesses', async () => {
              let isDone = false;
              require('node:fs').stat(__filename, () => (isDone = true));
              await require('node:timers/promises').setTimeout(20);
              require('node:assert')(isDone);
            });
            """;

    @TempDir
    Path folder;

    /** The report of a search that is stopped as soon as its progress ends with these words. */
    private String interruptAt(String progress) throws IOException {
        AtomicReference<FileTester> search = new AtomicReference<>();
        TestFileRun.Plan plan = new TestFileRun.Plan(
                Choice.ALL,
                false,
                builder -> {
                    FileTester running = Objects.requireNonNull(search.get());
                    if (running.describe().endsWith(progress)) {
                        running.stop("was interrupted");
                    }
                    return new ScheduleOptions().forSearch(builder);
                },
                Duration.ZERO);
        TestFileSearch.Terms terms =
                new TestFileSearch.Terms(plan, 0, 30, new TestCommand.Shard(1, 1), (seed, name) -> "seed " + seed);
        StringBuilder report = new StringBuilder();
        FileTester tester = new TestFileSearch(Files.writeString(folder.resolve("a.test.cjs"), FLAKY), terms, event -> {
            if (event instanceof TestEvent.Result result && result.failure() != null) {
                report.append(result.failure().shown());
            } else if (event instanceof TestEvent.Note note) {
                report.append(note.text());
            }
        });
        search.set(tester);
        assertThat(tester.run()).isFalse();
        return report.toString();
    }

    @Test
    void aFailureThatProgressHasCountedIsExplained() throws IOException {
        assertThat(interruptAt(": 1 test can fail"))
                .containsSubsequence(
                        "It takes 1 departure", "the stat at line 3", "seed ", "The search was interrupted.");
    }

    @Test
    void oneThatWasStillBeingExplainedHasItsReplay() throws IOException {
        assertThat(interruptAt(": finding out why a test failed"))
                .containsSubsequence("ended before it had found out why", "seed ", "The search was interrupted.");
    }
}
