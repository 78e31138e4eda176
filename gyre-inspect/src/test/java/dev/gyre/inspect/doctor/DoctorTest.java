package dev.gyre.inspect.doctor;

import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.flow.HighWaterMark;
import dev.gyre.flow.WriteStream;
import dev.gyre.inspect.doctor.Finding.Delayed;
import dev.gyre.inspect.doctor.Finding.Kind;
import dev.gyre.poll.WorkerPool;
import dev.gyre.time.Timer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The doctor on a Java loop. A line that it should name ends in a comment with the kind. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DoctorTest {
    private static final Path SOURCE = Path.of("src/test/java/dev/gyre/inspect/doctor/DoctorTest.java");

    private static Report examine(Consumer<EventLoop> program) {
        CompletableFuture<Doctor> doctor = new CompletableFuture<>();
        EventLoop.builder().pool(new WorkerPool(2)).onError(expected -> {}).run(loop -> {
            doctor.complete(Doctor.attach(loop));
            program.accept(loop);
        });
        return doctor.join().report();
    }

    private static Finding assertWorst(List<Finding> findings, Kind kind) throws IOException {
        assertThat(findings).isNotEmpty();
        Finding worst = findings.get(0);
        assertThat(worst.kind()).as("%s", findings).isEqualTo(kind);
        assertThat(worst.file()).isEqualTo("DoctorTest.java");
        assertThat(Files.readAllLines(SOURCE).get(worst.line() - 1)).endsWith("// " + kind.id());
        return worst;
    }

    /** By the thread's own clock, so that a busy machine does not change how much work is done. */
    private static void compute(int millis) {
        var clock = ManagementFactory.getThreadMXBean();
        long end = clock.getCurrentThreadCpuTime() + millis * 1_000_000L;
        while (clock.getCurrentThreadCpuTime() < end) {} // computes
    }

    private static BooleanSupplier forCpuMillis(int millis) {
        var clock = ManagementFactory.getThreadMXBean();
        long end = clock.getCurrentThreadCpuTime() + millis * 1_000_000L;
        return () -> clock.getCurrentThreadCpuTime() < end;
    }

    private static void assertComputes(Finding finding, Kind kind) throws IOException {
        assertThat(finding.kind()).isEqualTo(kind);
        assertThat(Files.readAllLines(SOURCE).get(finding.line() - 1)).endsWith("// computes");
    }

    @Test
    void namesWhereALongTaskSpentItsTimeAndTheTimerThatItMadeLate() throws IOException {
        Report report = examine(loop -> {
            loop.setTimeout(() -> compute(400), ofMillis(1));
            loop.setTimeout(() -> {}, ofMillis(2));
        });

        assertThat(report.findings()).hasSize(1);
        Finding finding = report.findings().get(0);
        assertComputes(finding, Kind.LONG_TASK);
        assertThat(finding.onNode()).isEqualTo(Finding.OnNode.NOT_APPLICABLE);
        assertThat(finding.delayed()).extracting(Delayed::what).anyMatch(what -> what.startsWith("timer from DoctorT"));
        assertThat(report.tail().script()).isGreaterThan(report.tail().gc());
    }

    @Test
    void namesTheLineOfManyShortTasks() throws IOException {
        Report report = examine(loop -> {
            Timer heartbeat = loop.setInterval(() -> {}, ofMillis(10));
            for (int task = 0; task < 120; task++) {
                loop.setImmediate(() -> compute(5));
            }
            loop.setImmediate(() -> loop.setTimeout(heartbeat::cancel, ofMillis(20)));
        });

        assertThat(report.findings()).hasSize(1);
        assertComputes(report.findings().get(0), Kind.LOOP_SATURATION);
    }

    @Test
    void countsATimerThatIsClearedBeforeItCanRun() throws IOException {
        Report report = examine(loop -> {
            Timer heartbeat = loop.setInterval(() -> {}, ofMillis(10));
            for (int task = 0; task < 70; task++) {
                loop.setImmediate(() -> compute(5));
            }
            loop.setImmediate(heartbeat::cancel);
        });

        assertThat(report.findings()).hasSize(1);
        assertComputes(report.findings().get(0), Kind.LOOP_SATURATION);
    }

    @Test
    void countsATimerThatStillWaitsWhenTheLoopIsStopped() throws IOException {
        Report report = examine(loop -> {
            loop.setInterval(() -> {}, ofMillis(10));
            for (int task = 0; task < 200; task++) {
                loop.setImmediate(() -> compute(5));
            }
            loop.setImmediate(loop::stop);
        });

        assertThat(report.findings()).hasSize(1);
        assertComputes(report.findings().get(0), Kind.LOOP_SATURATION);
        assertThat(report.findings().get(0).delayed()).hasSize(1);
    }

    @Test
    void doesNotSayThatALongTaskMadeItselfLate() {
        Report report = examine(loop -> {
            Timer[] interval = new Timer[1];
            interval[0] = loop.setInterval(
                    () -> {
                        compute(300);
                        interval[0].cancel();
                    },
                    ofMillis(200));
        });

        assertThat(report.findings()).hasSize(1);
        assertThat(report.findings().get(0).delayed()).isEmpty();
    }

    @Test
    void namesABlockingCall() throws IOException {
        Report report = examine(loop -> loop.setTimeout(
                () -> {
                    var reply = new CompletableFuture<String>().completeOnTimeout("late", 600, MILLISECONDS);
                    reply.join(); // sync-call
                },
                ofMillis(1)));

        assertThat(assertWorst(report.findings(), Kind.SYNC_CALL).message()).contains("CompletableFuture.join");
    }

    private static void tickWhile(EventLoop loop, BooleanSupplier goesOn) {
        if (goesOn.getAsBoolean()) {
            loop.nextTick(() -> tickWhile(loop, goesOn)); // tick-starvation
        }
    }

    @Test
    void reportsWhileTheLoopNeverYields() throws Exception {
        AtomicBoolean goesOn = new AtomicBoolean(true);
        try (EventLoop loop = EventLoop.builder().start("starved")) {
            Doctor doctor =
                    loop.submit(() -> loop.resolved(Doctor.attach(loop))).get();
            loop.execute(() -> tickWhile(loop, goesOn::get));
            try {
                while (doctor.findings().stream().noneMatch(found -> found.kind() == Kind.TICK_STARVATION)) {
                    Thread.sleep(20);
                }
                Report report = doctor.report();
                assertWorst(report.findings(), Kind.TICK_STARVATION);
                assertThat(report.text()).contains("has not let go", "it had not turned for");
            } finally {
                goesOn.set(false);
            }
        }
    }

    private static void reactWhile(EventLoop loop, BooleanSupplier goesOn) {
        if (goesOn.getAsBoolean()) {
            loop.resolved(0).thenAccept(unused -> reactWhile(loop, goesOn)); // microtask-starvation
        }
    }

    @Test
    void namesTheReactionThatQueuesAgain() throws IOException {
        Report report = examine(loop -> loop.setTimeout(() -> reactWhile(loop, forCpuMillis(800)), ofMillis(1)));

        assertWorst(report.findings(), Kind.MICROTASK_STARVATION);
    }

    private static int slowQuery() throws InterruptedException {
        Thread.sleep(300);
        return 1;
    }

    @Test
    void namesTheCallThatFillsThePoolAndWhoWaited() throws IOException {
        Report report = examine(loop -> {
            for (int job = 0; job < 6; job++) {
                loop.offload(DoctorTest::slowQuery); // pool-saturation
            }
            loop.offload(() -> "quick");
        });

        Finding finding = assertWorst(report.findings(), Kind.POOL_SATURATION);
        assertThat(finding.delayed())
                .extracting(Delayed::what)
                .contains("pool job from DoctorTest.java:" + (finding.line() + 2));
    }

    @Test
    void doesNotBlameALoopForAPoolThatAnotherFilled() throws Exception {
        WorkerPool shared = new WorkerPool(2);
        try (EventLoop other = EventLoop.builder().pool(shared).start("other")) {
            other.submit(() -> {
                        for (int job = 0; job < 8; job++) {
                            other.offload(DoctorTest::slowQuery);
                        }
                        return other.resolved(0);
                    })
                    .get();
            CompletableFuture<Doctor> doctor = new CompletableFuture<>();
            EventLoop.builder().pool(shared).run(loop -> {
                doctor.complete(Doctor.attach(loop));
                loop.offload(() -> "quick");
            });

            assertThat(doctor.get().findings()).isEmpty();
        }
    }

    @Test
    void namesAWriterThatNeverWaitsHoweverSmallItsWrites() throws IOException {
        Report report = examine(loop -> {
            WriteStream<Integer> out = WriteStream.of(loop, HighWaterMark.items(100), loop::resolved);
            for (int row = 0; row < 2000; row++) {
                out.write(row); // ignored-backpressure
            }
        });

        assertWorst(report.findings(), Kind.IGNORED_BACKPRESSURE);
    }

    @Test
    void namesThePromiseThatLostItsOwner() throws IOException {
        Report report = examine(loop -> {
            Promise<String> text = loop.delay(ofMillis(1)).then(unused -> "not a number");
            text.then(Integer::parseInt); // unhandled-rejection
        });

        assertThat(assertWorst(report.findings(), Kind.UNHANDLED_REJECTION).message())
                .contains("NumberFormatException");
    }

    @Test
    void namesOnlyTheFirstReactionOfAChainThatNeverRan() throws IOException {
        Report report = examine(loop -> {
            Promise<Integer> length = loop.<String>deferred().then(String::length); // never-settled
            length.then(Integer::toHexString);
        });

        assertWorst(report.findings(), Kind.NEVER_SETTLED);
        assertThat(report.findings()).hasSize(1);
    }

    @Test
    void namesAForgottenInterval() throws IOException {
        CompletableFuture<Report> report = new CompletableFuture<>();
        EventLoop.run(loop -> {
            Doctor doctor = Doctor.attach(loop);
            Timer forgotten = loop.setInterval(() -> {}, Duration.ofMinutes(1)); // keeps-alive
            Runnable ask = () -> {
                report.complete(doctor.report());
                forgotten.cancel();
            };
            loop.setTimeout(ask, ofMillis(1500)).unref();
        });

        assertWorst(report.join().findings(), Kind.KEEPS_ALIVE);
    }

    private static Promise<Void> writeRows(EventLoop loop, WriteStream<Integer> out, int left) {
        compute(2);
        for (int field = 0; field < 10; field++) {
            out.write(field);
        }
        return left == 0 ? out.end() : out.drain().thenCompose(unused -> writeRows(loop, out, left - 1));
    }

    @Test
    void findsNothingInSlowStartUpSlicedWorkOrAWriterThatWaits() {
        Report report = examine(loop -> {
            compute(200);
            loop.offload(DoctorTest::slowQuery);
            loop.rejected(new IOException("handled")).catching(error -> null);
            writeRows(loop, WriteStream.of(loop, HighWaterMark.items(2), field -> loop.offload(() -> field)), 40);
        });

        assertThat(report.findings()).isEmpty();
        assertThat(report.text()).startsWith("No findings");
    }

    @Test
    void keepsAProgramsTextInertInEachForm() throws IOException {
        String reason = "</script>\u001b[2J\"quoted\"";
        Report report = examine(loop -> loop.rejected(new IOException(reason)));

        JsonNode json = new ObjectMapper().readTree(report.json());
        assertThat(json.get("version").asInt()).isOne();
        assertThat(json.at("/findings/0/kind").asText()).isEqualTo("unhandled-rejection");
        assertThat(json.at("/findings/0/message").asText()).contains(reason);
        assertThat(report.text()).contains("quoted").doesNotContain("\u001b");
        assertThat(report.html("app")).contains("quoted").doesNotContain("</script>\\u001");
    }

    @Test
    void refusesABudgetThatItCannotMeasure() {
        EventLoop.run(loop -> assertThatThrownBy(() -> Doctor.attach(loop, Duration.ZERO))
                .hasMessageContaining("from a millisecond to an hour"));
    }
}
