package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    private static final String ASK = """
            const { Worker } = process.getBuiltinModule('worker_threads');
            var ask = (source) => new Promise((resolve, reject) =>
              new Worker(`const { parentPort } = require('worker_threads'); ${source}`, { eval: true })
                .on('message', resolve).on('error', reject));
            """;

    @Test
    void aWorkerHasItsParentsLimitsAndNoneOfItsJavaObjects(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("open.txt"), "open");
        Files.writeString(folder.resolve("shut.txt"), "shut");
        try (JsRuntime runtime = JsRuntime.builder()
                .directory(folder)
                .allowRead(folder.resolve("open.txt"))
                .denyModule("os")
                .global("secret", "kept")
                .onFetch(request -> {
                    throw new IllegalStateException("filtered");
                })
                .start()) {
            String answer = runtime.evaluate(ASK + """
                    ask(`const attempt = async (work) => { try { return await work() } catch (e) { return e } };
                      const read = (name) => attempt(() => require('fs').readFileSync(name, 'utf8'));
                      (async () => parentPort.postMessage([
                        await read('open.txt'), (await read('shut.txt')).code, typeof secret,
                        await attempt(() => require('os')) instanceof Error,
                        /filtered/.test(require('util').inspect(await attempt(() => fetch('http://127.0.0.1:65000/')))),
                      ].join()))()`)
                    """, String.class).join();
            assertThat(answer).isEqualTo("open,ERR_ACCESS_DENIED,undefined,true,true");
        }
    }

    @Test
    void denyingTheModuleAlsoStopsAPool() {
        try (JsRuntime runtime =
                JsRuntime.builder().denyModule("worker_threads").start()) {
            String source =
                    "import('gyre:flow').then((flow) => new flow.WorkerPool('/job.js').run()).catch((e) => e.code)";
            assertThat(runtime.evaluate(source, String.class).join()).isEqualTo("ERR_ACCESS_DENIED");
        }
    }

    @Test
    void workersEndWithTheirParent() throws InterruptedException {
        List<Thread> workers;
        try (JsRuntime runtime = JsRuntime.builder().start()) {
            runtime.evaluate(ASK + """
                    Promise.all([
                      ask('parentPort.postMessage(0); for (;;);'),
                      ask('parentPort.postMessage(0); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'),
                    ]).then(() => true)
                    """, Boolean.class).join();
            workers = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("gyre-worker-"))
                    .toList();
        }
        assertThat(workers).hasSizeGreaterThanOrEqualTo(2);
        for (Thread worker : workers) {
            worker.join();
        }
    }
}
