package dev.gyre.bench.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** The cheapest client that a sidecar could have: a kept-alive blocking socket for each thread. */
final class SidecarEngine implements Engine {
    private static final String LENGTH = "Content-Length: ";

    private final int port;

    SidecarEngine(int port) {
        this.port = port;
    }

    @Override
    public Caller newCaller() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        InputStream in = new BufferedInputStream(socket.getInputStream(), 1 << 16);
        return new Caller() {
            @Override
            public String call(String function, String visitor, int number) throws IOException {
                String request = "GET /" + function + "/" + visitor + "/" + number + " HTTP/1.1\r\nHost: a\r\n\r\n";
                socket.getOutputStream().write(request.getBytes(UTF_8));
                int length = 0;
                for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
                    if (line.startsWith(LENGTH)) {
                        length = Integer.parseInt(line.substring(LENGTH.length()));
                    }
                }
                return new String(in.readNBytes(length), UTF_8);
            }

            @Override
            public void close() throws IOException {
                socket.close();
            }
        };
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The sidecar closed the connection.");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public <T> @Nullable T onOwnThread(OwnThreadWork<T> work) {
        return null;
    }

    @Override
    public @Nullable AutoCloseable startRuntime() {
        return null;
    }

    @Override
    public long memoryInUse() {
        return 0;
    }

    @Override
    public void close() {}
}
