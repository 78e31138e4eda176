package dev.gyre.bench.embed;

import com.caoccao.javet.exceptions.JavetException;
import com.caoccao.javet.interop.NodeRuntime;
import com.caoccao.javet.interop.V8Host;
import com.caoccao.javet.values.reference.V8ValueFunction;
import com.caoccao.javet.values.reference.V8ValueObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A Javet runtime has no thread of its own: a caller borrows one and runs the script itself. */
final class JavetEngine implements Engine {
    private final Path file;
    private final BlockingQueue<Isolate> idle;

    private final class Isolate implements AutoCloseable {
        private final NodeRuntime runtime = V8Host.getNodeInstance().createV8Runtime();
        private final Map<String, V8ValueFunction> functions = new HashMap<>();

        Isolate() throws JavetException {
            runtime.getGlobalObject().set("file", file.toString());
            try (V8ValueObject app = runtime.getExecutor("require(file)").execute()) {
                for (String name : app.getOwnPropertyNameStrings()) {
                    functions.put(name, app.get(name));
                }
            }
        }

        String call(String function, String visitor, int number) throws JavetException {
            return Objects.requireNonNull(functions.get(function)).callString(null, visitor, number);
        }

        @Override
        public void close() throws JavetException {
            for (V8ValueFunction function : functions.values()) {
                function.close();
            }
            runtime.close();
        }
    }

    JavetEngine(Path folder) throws JavetException {
        file = folder.resolve("app.cjs");
        idle = new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());
        while (idle.remainingCapacity() > 0) {
            idle.add(new Isolate());
        }
    }

    @Override
    public Caller newCaller() {
        return (function, visitor, number) -> {
            Isolate isolate = idle.take();
            try {
                return isolate.call(function, visitor, number);
            } finally {
                idle.add(isolate);
            }
        };
    }

    @Override
    @SuppressWarnings("try") // Holding V8's lock for the whole run is Javet's fastest way.
    public <T> T onOwnThread(OwnThreadWork<T> work) throws Exception {
        try (Isolate isolate = new Isolate();
                AutoCloseable lock = isolate.runtime.getV8Locker()) {
            return work.run(isolate::call);
        }
    }

    @Override
    public AutoCloseable startRuntime() throws JavetException {
        return new Isolate();
    }

    /** V8's heaps are outside Java's, so this is the resident size of the process. */
    @Override
    public long memoryInUse() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(each -> each.startsWith("VmRSS"))
                .findAny()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
    }

    /** The process ends next. */
    @Override
    public void close() {}
}
