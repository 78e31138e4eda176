package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.inspect.doctor.Doctor;
import dev.gyre.inspect.doctor.Finding;
import dev.gyre.js.JsRuntime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The doctor on a runtime that a Java program embeds. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EmbeddedDoctorTest {
    public static final class Prices {
        public int lookUp() throws InterruptedException {
            Thread.sleep(600);
            return 42;
        }
    }

    private static List<Finding> findingsOf(String script) throws Exception {
        CompletableFuture<Doctor> doctor = new CompletableFuture<>();
        try (JsRuntime js = JsRuntime.builder()
                .allowClass(Prices.class)
                .global("prices", new Prices())
                .beforeMain(loop -> doctor.complete(Doctor.attach(loop)))
                .start()) {
            assertThat(js.evaluate(script, Integer.class).get()).isEqualTo(42);
            return doctor.get().report().findings();
        }
    }

    @Test
    void namesTheJavaLineThatAScriptBlocksIn() throws Exception {
        assertThat(findingsOf("prices.lookUp()")).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.Kind.SYNC_CALL);
            assertThat(finding.file()).isEqualTo("EmbeddedDoctorTest.java");
            assertThat(finding.stack().get(0).function()).endsWith("Prices.lookUp");
            assertThat(finding.message()).contains("Thread.sleep");
        });
    }

    @Test
    void namesAScriptsLine() throws Exception {
        String script = """
                new Promise((resolve) => setTimeout(() => {
                  for (const end = Date.now() + 1000; Date.now() < end; );
                  resolve(42);
                }, 1))""";

        assertThat(findingsOf(script)).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.Kind.LONG_TASK);
            assertThat(finding.line()).isEqualTo(2);
        });
    }

    @Test
    void findsNothingInARuntimeThatWaitsForCalls() throws Exception {
        assertThat(findingsOf("setInterval(() => {}, 100), new Promise((resolve) => setTimeout(resolve, 1500, 42))"))
                .isEmpty();
    }
}
