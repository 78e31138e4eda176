package dev.gyre.io.dns;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import dev.gyre.io.Errno;
import dev.gyre.io.SystemException;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Looks names up as the system does, with its hosts file and search domains. That blocks, so it uses the pool. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class Names {
    private Names() {}

    /** Every address of a host, and at least one. An IP address stands for itself, and does not use the pool. */
    public static Promise<List<InetAddress>> lookup(EventLoop loop, String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(inDecimal(host));
        return literal != null ? loop.resolved(List.of(literal)) : loop.offload(() -> lookupBlocking(host));
    }

    /**
     * The work of {@link #lookup}, for a pool thread.
     *
     * @hidden
     */
    public static List<InetAddress> lookupBlocking(String host) throws SystemException {
        try {
            return List.of(InetAddress.getAllByName(inDecimal(host)));
        } catch (UnknownHostException unknown) {
            // The JDK passes on only the C library's text.
            if (String.valueOf(unknown.getMessage()).contains("Temporary failure")) {
                throw new SystemException("getaddrinfo EAI_AGAIN " + host, Errno.EAI_AGAIN, "getaddrinfo", unknown)
                        .with("hostname", host);
            }
            throw notFound("getaddrinfo", host);
        }
    }

    /** The JDK and Netty would read 0177.0.0.1 as decimal, and so give another machine than the system does. */
    private static String inDecimal(String host) {
        return Objects.requireNonNullElse(Ipv4Text.normalize(host.toLowerCase(Locale.ROOT)), host);
    }

    /**
     * The error for a name or address that has no answer.
     *
     * @hidden
     */
    public static SystemException notFound(String syscall, String host) {
        return new SystemException(syscall + " ENOTFOUND " + host, Errno.EAI_NONAME, syscall, null)
                .with("code", "ENOTFOUND")
                .with("hostname", host);
    }
}
