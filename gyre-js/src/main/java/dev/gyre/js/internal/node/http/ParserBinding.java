package dev.gyre.js.internal.node.http;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.Records;
import dev.gyre.io.internal.http.ReportedRequest;
import dev.gyre.io.internal.http.wire.HttpParser;
import dev.gyre.io.internal.http.wire.MessageHead;
import dev.gyre.io.internal.http.wire.Strictness;
import dev.gyre.io.internal.http.wire.Syntax;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.spi.CurrentTask;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Incoming messages, for {@code node/http/parser.js}. */
public final class ParserBinding implements Binding {
    private static final List<Strictness> STRICTNESS =
            List.of(Strictness.STRICT, Strictness.RELAXED, Strictness.INSECURE);

    private static final int MAX_SIMPLE_FIELDS = 64;

    private final Host host;
    private final FieldKeys keys = new FieldKeys();

    public ParserBinding(Host host) {
        this.host = host;
    }

    @Override
    public void export(Exports exports) {
        CurrentTask currentTask = CurrentTask.of(host.loop());
        exports.value("methods", Syntax.METHODS);
        exports.value("maxHeaderSize", HttpParser.DEFAULT_MAX_HEADER_SIZE);
        exports.function("now", args -> Js.millis(host.uptime()));
        exports.function("create", args -> {
            int limit = (int) Math.min(args.int64(1), Integer.MAX_VALUE / 16);
            return new ScriptParser(
                    host, new HttpParser(args.bool(0), limit, STRICTNESS.get(args.int32(2))), args.bool(0));
        });
        exports.action("feed", args -> parser(args).feed(args.bytes(1)));
        exports.function("next", args -> script(args).next());
        exports.function("finish", args -> script(args).finish());
        exports.function("fault", args -> script(args).fault());
        exports.function("head", args -> parser(args).head());
        exports.function("text", args -> parser(args).head().text());
        exports.function("trailers", args -> parser(args).trailers());
        exports.function("body", args -> {
            ByteBuffer body = parser(args).body();
            return host.realm().buffer(body.array(), body.arrayOffset() + body.position(), body.remaining());
        });
        exports.function("skipBody", args -> {
            parser(args).skipBody();
            return parser(args).head().keepsAlive();
        });
        exports.function("takeRest", args -> parser(args).takeRest());
        exports.function("field", args -> field(args.handle(0, MessageHead.class), args.string(1)));
        exports.function("simpleFields", args -> simpleFields(args.handle(0, MessageHead.class), args.int32(1)));
        exports.function("fields", args -> fields(args.handle(0, MessageHead.class), args.int32(1)));

        exports.action("endOldestReport", args -> script(args).endOldestReport(args.int32(1)));
        exports.action("abandonReports", args -> script(args).abandonReports(args.bool(1)));
        exports.function("isObserved", args -> currentTask.observer() != null);
        exports.function(
                "reportOutgoing",
                args -> ReportedRequest.outgoing(
                        currentTask, args.string(0), args.string(1), args.string(2), args.bool(3)));
        exports.action("markSecure", args -> script(args).isSecure = true);
        exports.action("stopReporting", args -> script(args).reportsRequests = false);
        exports.function("addedHeaders", args -> report(args, 0).addedHeaders());
        exports.action("awaitReplyTo", args -> script(args).awaitReplyTo(report(args, 1)));
        exports.action("endReport", args -> report(args, 0).end(args.int32(1)));

        exports.function("tap", args -> script(args).tap(args.get(1), args.get(2)));
        exports.action("untap", args -> script(args).untap());
        exports.action("setFlowing", args -> script(args).setFlowing(args.bool(1)));
    }

    private static ScriptParser script(Args args) {
        return args.handle(0, ScriptParser.class);
    }

    private static ReportedRequest report(Args args, int index) {
        return args.handle(index, ReportedRequest.class);
    }

    private static HttpParser parser(Args args) {
        return script(args).parser;
    }

    /** The values of all fields of that name, as one list. */
    private static @Nullable String field(MessageHead head, String name) {
        String values = null;
        for (int index = 0; index < head.fieldCount(); index++) {
            if (head.isNamed(index, name)) {
                values = values == null ? head.value(index) : values + ", " + head.value(index);
            }
        }
        return values;
    }

    /** A limit of zero is none. */
    private static int countOf(MessageHead head, int limit) {
        return limit > 0 ? Math.min(limit, head.fieldCount()) : head.fieldCount();
    }

    /** The values by their names in lower case. Null if any may need the script's rules, as a repeated name does. */
    private @Nullable Object simpleFields(MessageHead head, int limit) {
        int count = countOf(head, limit);
        if (count > MAX_SIMPLE_FIELDS) {
            return null;
        }
        Object[] parts = new Object[count * 2];
        int[] hashes = new int[count];
        for (int index = 0; index < count; index++) {
            Object key = keys.of(head.name(index));
            if (key == null || head.isNamed(index, "set-cookie") || head.isNamed(index, "__proto__")) {
                return null;
            }
            hashes[index] = key.hashCode();
            for (int earlier = 0; earlier < index; earlier++) {
                if (hashes[earlier] == hashes[index]) {
                    return null;
                }
            }
            parts[index * 2] = key;
            parts[index * 2 + 1] = head.value(index);
        }
        return Records.of(host.realm(), parts);
    }

    /** Names and values in turn. */
    private static Object[] fields(MessageHead head, int limit) {
        int count = countOf(head, limit);
        Object[] fields = new Object[count * 2];
        for (int index = 0; index < count; index++) {
            fields[index * 2] = head.name(index);
            fields[index * 2 + 1] = head.value(index);
        }
        return fields;
    }
}
