package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LeakTest extends Embedded {
    private static final int RUNTIMES = 1000;
    private static final int WARM_UP_RUNTIMES = 50;
    private static final int ONE_IN_IO = 10;
    /** A runtime that stayed would hold over a hundred times this. */
    private static final long MAX_BYTES_PER_RUNTIME = 4096;

    private static final String IN_THE_MIDDLE_OF_IO = """
            import fs from 'node:fs';
            import http from 'node:http';
            import zlib from 'node:zlib';
            export const start = () => new Promise((underWay) => {
              fs.openSync(import.meta.filename);
              fs.watch(import.meta.dirname);
              setInterval(() => fs.readFile(import.meta.filename, () => {}), 1);
              const server = http.createServer((request, response) => response.write(Buffer.alloc(1 << 22)));
              server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port }, () => {
                zlib.createGzip().write('unfinished');
                underWay();
              }));
            });
            """;

    @Test
    @Timeout(value = 400, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aThousandClosedRuntimesLeaveNothingBehind() throws InterruptedException {
        write("io.mjs", IN_THE_MIDDLE_OF_IO);
        openAndClose(WARM_UP_RUNTIMES);
        Set<Thread> older = Thread.getAllStackTraces().keySet();
        long threads = threads();
        long descriptors = descriptors();
        long heap = heap();

        List<WeakReference<Object>> held = openAndClose(RUNTIMES);

        eventually(
                older, () -> threads() <= threads && heap() > 0 && held.stream().allMatch(each -> each.refersTo(null)));
        assertThat(held).allMatch(each -> each.refersTo(null));
        assertThat(threads()).isLessThanOrEqualTo(threads);
        assertThat(descriptors()).isLessThanOrEqualTo(descriptors);
        assertThat((heap() - heap) / RUNTIMES).isLessThan(MAX_BYTES_PER_RUNTIME);
    }

    /** Gives, for each runtime, an object that only its globals held. */
    private List<WeakReference<Object>> openAndClose(int count) {
        List<WeakReference<Object>> held = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Object marker = new Object();
            held.add(new WeakReference<>(marker));
            try (JsRuntime runtime =
                    builder().allowNetwork("127.0.0.1").global("marker", marker).start()) {
                if (index % ONE_IN_IO == 1) {
                    runtime.load("./io.mjs").call("start", Void.class).join();
                } else {
                    runtime.evaluate("void setInterval(() => {}, 1)", Void.class)
                            .join();
                }
            }
        }
        return held;
    }

    /** A thread is still alive for a moment after its last act. */
    private static void eventually(Set<Thread> older, BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; tries < 20 && !condition.getAsBoolean(); tries++) {
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (!older.contains(thread)) {
                    thread.join(100);
                }
            }
        }
    }

    /** The shared pool's few threads come and go with its work. */
    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.getName().equals("gyre-pool"))
                .count();
    }

    private static long descriptors() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }

    private static long heap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
