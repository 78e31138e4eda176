package dev.gyre.js.node.process;

import dev.gyre.io.fs.internal.CreationMode;
import dev.gyre.js.engine.Exports;
import dev.gyre.js.engine.ScriptError;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import dev.gyre.js.node.fs.FileAccess;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Facts about the whole process, most of which only Linux tells a JVM, and the runtime's umask. */
public final class SystemBinding implements Binding {
    private static final long MICROS_PER_TICK = 10_000;
    /** Counted from the field after the command's name in /proc/self/stat. */
    private static final int USER_TICKS = 11;

    private final FileAccess files;

    public SystemBinding(Host host) {
        files = FileAccess.of(host);
    }

    @Override
    public void export(Exports exports) {
        Runtime jvm = Runtime.getRuntime();
        exports.function(
                "heap", args -> List.of(jvm.totalMemory(), jvm.totalMemory() - jvm.freeMemory(), jvm.maxMemory()));
        exports.function("heapPools", args -> heapPools());
        exports.function("residentBytes", args -> Long.parseLong(status("VmRSS", 1)) * 1024);
        exports.function("id", args -> Long.parseLong(status(args.string(0), args.bool(1) ? 2 : 1)));
        exports.function("cpuMicros", args -> cpuMicros());
        exports.function(
                "umask",
                args -> files.umask() == CreationMode.PROCESS_UMASK
                        ? Integer.parseInt(status("Umask", 1), 8)
                        : files.umask());
        exports.action("setUmask", args -> files.setUmask(args.int32(0)));
    }

    private static List<List<Object>> heapPools() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(pool -> {
                    MemoryUsage usage = pool.getUsage();
                    return List.<Object>of(pool.getName(), usage.getCommitted(), usage.getUsed());
                })
                .toList();
    }

    private static List<Long> cpuMicros() throws IOException {
        String line = read("stat");
        String[] fields = line.substring(line.lastIndexOf(')') + 2).split(" ", -1);
        return List.of(
                Long.parseLong(fields[USER_TICKS]) * MICROS_PER_TICK,
                Long.parseLong(fields[USER_TICKS + 1]) * MICROS_PER_TICK);
    }

    private static String status(String key, int column) throws IOException {
        return read("status")
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.split("\\s+", -1)[column])
                .findFirst()
                .orElseThrow(SystemBinding::unavailable);
    }

    private static String read(String name) throws IOException {
        Path file = Path.of("/proc/self", name);
        if (!Files.exists(file)) {
            throw unavailable();
        }
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    private static ScriptError unavailable() {
        return ScriptError.of("ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", "Gyre reads this from /proc, which lacks it here");
    }
}
