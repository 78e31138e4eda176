package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.epoll.Epoll;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs script tests under a setting that only a JVM of their own can have. */
class JvmSettingsTest {
    @TempDir
    Path scratch;

    @Test
    void limitsRefuseBeforeASmallHeapIsFull() throws Exception {
        passes("-Xmx96m", "limits/small-heap.cjs");
    }

    @Test
    void socketsWorkOnNio() throws Exception {
        String printed = passes(
                "-Dio.netty.transport.noNative=true",
                "net/socket.test.cjs",
                "net/tls.test.cjs",
                "http/server.test.cjs",
                "http/client.test.cjs");
        assertThat(printed).contains("epoll: false");
    }

    private String passes(String setting, String... scripts) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                setting,
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                scratch.toString()));
        command.addAll(List.of(scripts));
        Path output = scratch.resolve("output");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(10, TimeUnit.MINUTES)).isTrue();
            String printed = Files.readString(output);
            assertThat(child.exitValue()).as(printed).isZero();
            return printed;
        } finally {
            child.destroyForcibly();
        }
    }

    static final class Child {
        public static void main(String[] arguments) {
            System.out.println("epoll: " + Epoll.isAvailable());
            for (String script : List.of(arguments).subList(1, arguments.length)) {
                new ScriptsTest().passes(Path.of(script), Path.of(arguments[0]));
            }
        }
    }
}
