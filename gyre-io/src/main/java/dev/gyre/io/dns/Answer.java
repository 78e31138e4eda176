package dev.gyre.io.dns;

import java.net.InetAddress;
import java.util.List;

/** One record of a DNS reply. Names have no dot at the end. */
public sealed interface Answer {
    /** What may be asked for. */
    enum Type {
        A,
        AAAA,
        ANY,
        CAA,
        CNAME,
        MX,
        NAPTR,
        NS,
        PTR,
        SOA,
        SRV,
        TLSA,
        TXT
    }

    /** An A or AAAA record. */
    record Address(Type type, InetAddress address, long ttlSeconds) implements Answer {}

    /** A CNAME, NS or PTR record. */
    record Name(Type type, String name) implements Answer {}

    record Mx(String exchange, int priority) implements Answer {}

    record Txt(List<String> entries) implements Answer {}

    record Srv(String name, int port, int priority, int weight) implements Answer {}

    record Soa(String nameServer, String hostmaster, long serial, int refresh, int retry, int expire, long minTtl)
            implements Answer {}

    record Naptr(int order, int preference, String flags, String service, String regexp, String replacement)
            implements Answer {}

    record Caa(int flags, String tag, String value) implements Answer {}

    /** The data is in hexadecimal. */
    record Tlsa(int usage, int selector, int matchingType, String data) implements Answer {}
}
