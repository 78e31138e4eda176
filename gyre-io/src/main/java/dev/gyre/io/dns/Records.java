package dev.gyre.io.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.dns.DefaultDnsRecordDecoder;
import io.netty.handler.codec.dns.DnsPtrRecord;
import io.netty.handler.codec.dns.DnsRawRecord;
import io.netty.handler.codec.dns.DnsRecord;
import io.netty.handler.codec.dns.DnsResponse;
import io.netty.handler.codec.dns.DnsSection;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the data of each kind of record, which Netty leaves as bytes. A record that is cut short throws. */
final class Records {
    private Records() {}

    static List<Answer> answers(DnsResponse reply, Answer.Type wanted) throws UnknownHostException {
        List<Answer> answers = new ArrayList<>();
        for (int index = 0; index < reply.count(DnsSection.ANSWER); index++) {
            DnsRecord record = reply.recordAt(DnsSection.ANSWER, index);
            Answer answer =
                    wanted == Answer.Type.ANY || record.type().name().equals(wanted.name()) ? read(record) : null;
            if (answer != null) {
                answers.add(answer);
            }
        }
        return answers;
    }

    private static @Nullable Answer read(DnsRecord record) throws UnknownHostException {
        if (record instanceof DnsPtrRecord pointer) {
            return new Answer.Name(Answer.Type.PTR, withoutDot(pointer.hostname()));
        }
        ByteBuf data = ((DnsRawRecord) record).content();
        String type = record.type().name();
        return switch (type) {
            case "A" ->
                new Answer.Address(Answer.Type.A, InetAddress.getByAddress(bytes(data, 4)), record.timeToLive());
            case "AAAA" ->
                new Answer.Address(
                        Answer.Type.AAAA, Inet6Address.getByAddress(null, bytes(data, 16), -1), record.timeToLive());
            case "CNAME", "NS" -> new Answer.Name(Answer.Type.valueOf(type), name(data));
            case "MX" -> {
                int priority = data.readUnsignedShort();
                yield new Answer.Mx(name(data), priority);
            }
            case "TXT" -> {
                List<String> entries = new ArrayList<>();
                while (data.isReadable()) {
                    entries.add(text(data));
                }
                yield new Answer.Txt(List.copyOf(entries));
            }
            case "SRV" -> {
                int priority = data.readUnsignedShort();
                int weight = data.readUnsignedShort();
                int port = data.readUnsignedShort();
                yield new Answer.Srv(name(data), port, priority, weight);
            }
            case "SOA" ->
                new Answer.Soa(
                        name(data),
                        name(data),
                        data.readUnsignedInt(),
                        data.readInt(),
                        data.readInt(),
                        data.readInt(),
                        data.readUnsignedInt());
            case "NAPTR" ->
                new Answer.Naptr(
                        data.readUnsignedShort(),
                        data.readUnsignedShort(),
                        text(data),
                        text(data),
                        text(data),
                        name(data));
            case "CAA" -> new Answer.Caa(data.readUnsignedByte(), text(data), data.toString(ISO_8859_1));
            case "TLSA" ->
                new Answer.Tlsa(
                        data.readUnsignedByte(),
                        data.readUnsignedByte(),
                        data.readUnsignedByte(),
                        ByteBufUtil.hexDump(data));
            default -> null;
        };
    }

    private static byte[] bytes(ByteBuf data, int length) {
        return ByteBufUtil.getBytes(data.readSlice(length));
    }

    private static String text(ByteBuf data) {
        return data.readSlice(data.readUnsignedByte()).toString(ISO_8859_1);
    }

    private static String name(ByteBuf data) {
        return withoutDot(DefaultDnsRecordDecoder.decodeName(data));
    }

    private static String withoutDot(String name) {
        return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    }
}
