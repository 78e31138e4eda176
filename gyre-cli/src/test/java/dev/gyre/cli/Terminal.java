package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@code gyre} command after another in a folder. A JVM cannot change its folder and is slow to start, so one
 * child JVM, started there, runs them all.
 */
final class Terminal implements AutoCloseable {
    /** The status of a command that was still running. */
    static final int INTERRUPTED = 130;

    /** What the output calls the folder. */
    static final String SHOWN_FOLDER = "/srv";

    private static final Duration DEADLINE = Duration.ofMinutes(3);
    private static final int LOOK_EVERY_MILLIS = 50;

    private final Path folder;
    private final Path screen;
    private @Nullable Child child;

    /** @param text standard output and standard error together */
    record Result(int status, String text) {}

    private record Child(Process process, Socket socket) {}

    Terminal(Path scratch) throws IOException {
        folder = Files.createDirectory(scratch.resolve("srv")).toRealPath();
        screen = scratch.resolve("screen");
    }

    Path folder() {
        return folder;
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    void emptyFolder() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    Result gyre(List<String> arguments) throws IOException {
        return gyre(arguments, text -> false);
    }

    /** Ends the command early once it has printed enough. */
    Result gyre(List<String> arguments, Predicate<String> isEnough) throws IOException {
        Files.writeString(screen, "");
        if (child == null) {
            child = start();
        }
        Socket socket = child.socket();
        new ObjectOutputStream(socket.getOutputStream()).writeObject(arguments.toArray(String[]::new));
        for (Instant deadline = Instant.now().plus(DEADLINE); Instant.now().isBefore(deadline); ) {
            try {
                int status = socket.getInputStream().read();
                assertThat(status)
                        .as(() -> "The JVM of " + arguments + " ended")
                        .isNotNegative();
                return new Result(status, text());
            } catch (SocketTimeoutException stillRunning) {
                if (isEnough.test(text())) {
                    close();
                    return new Result(INTERRUPTED, text());
                }
            }
        }
        close();
        throw new AssertionError(arguments + " did not end:\n" + text());
    }

    private String text() throws IOException {
        return new String(Files.readAllBytes(screen), UTF_8).replace(folder.toString(), SHOWN_FOLDER);
    }

    private Child start() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout((int) DEADLINE.toMillis());
            ProcessBuilder builder = new ProcessBuilder(Command.java(Terminal.class, "" + server.getLocalPort()))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(screen.toFile()));
            builder.environment().keySet().removeAll(List.of("COLUMNS", "NODE_OPTIONS", "FORCE_COLOR"));
            builder.environment().put("LC_ALL", "C.UTF-8");
            Process process = builder.start();
            process.getOutputStream().close();
            Socket socket = server.accept();
            socket.setSoTimeout(LOOK_EVERY_MILLIS);
            // What the JVM said as it started is no command's.
            Files.writeString(screen, "");
            return new Child(process, socket);
        }
    }

    @Override
    public void close() throws IOException {
        if (child != null) {
            child.process().destroyForcibly().onExit().join();
            child.socket().close();
            child = null;
        }
    }

    /** The child. It ends when the socket does. */
    public static void main(String[] port) throws IOException, ClassNotFoundException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port[0]))) {
            while (true) {
                String[] arguments = (String[]) new ObjectInputStream(socket.getInputStream()).readObject();
                socket.getOutputStream().write(Main.execute(arguments));
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
