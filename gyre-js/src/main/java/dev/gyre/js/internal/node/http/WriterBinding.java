package dev.gyre.js.internal.node.http;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.Realm;
import dev.gyre.engine.text.Encoding;
import dev.gyre.io.internal.http.wire.DateField;
import dev.gyre.io.internal.http.wire.Field;
import dev.gyre.io.internal.http.wire.HeadWriter;
import dev.gyre.io.internal.http.wire.Parts;
import dev.gyre.io.internal.http.wire.Statuses;
import dev.gyre.io.internal.http.wire.Syntax;
import dev.gyre.io.internal.net.StreamSocket;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Outgoing messages, for {@code node/http}. */
public final class WriterBinding implements Binding {
    // Added to the flags of a finished head.
    private static final int SAYS_LENGTH = 1 << 16;
    private static final int SAYS_TRAILER = 1 << 17;
    private static final int SAYS_EXPECT = 1 << 18;
    private static final int BEYOND_ASCII = 1 << 19;

    // What became of bytes that were sent.
    private static final int WITHIN_MARK = 0;
    private static final int HAS_LEFT = 1;
    private static final int WILL_CALL_BACK = 2;

    private final Realm realm;
    private final DateField date = new DateField();
    private final FieldKeys keys = new FieldKeys();

    public WriterBinding(Host host) {
        realm = host.realm();
    }

    @Override
    public void export(Exports exports) {
        exports.function("reasons", args -> reasons());
        exports.function("keyOf", args -> keys.of(args.string(0)));
        exports.function("isValue", args -> Syntax.isFieldValue(args.string(0), args.bool(1)));
        exports.function("startRequest", args -> HeadWriter.request(args.string(0), args.string(1)));
        exports.function("startResponse", args -> {
            String reason = args.string(1);
            return Syntax.isFieldValue(reason, false) ? HeadWriter.response(args.int32(0), reason) : null;
        });
        exports.function("add", args -> head(args).add(args.string(1), args.string(2), args.bool(3)));
        exports.function("finish", this::finish);
        exports.function("declaredLength", args -> head(args).declaredLength());
        exports.function("text", args -> head(args).toString());
        exports.function("join", this::join);
        exports.function("send", this::send);
    }

    private static HeadWriter head(Args args) {
        return args.handle(0, HeadWriter.class);
    }

    private static Map<Integer, String> reasons() {
        Map<Integer, String> reasons = new LinkedHashMap<>();
        for (int status = 100; status < 600; status++) {
            if (!Statuses.reason(status).isEmpty()) {
                reasons.put(status, Statuses.reason(status));
            }
        }
        return reasons;
    }

    /** Takes the head, its flags, the body's length, and the idle seconds and request limit to advertise. */
    private int finish(Args args) {
        HeadWriter head = head(args);
        head.advertise(args.int64(3), args.int64(4));
        return head.finish(args.int32(1), args.int64(2), date)
                | (head.has(Field.CONTENT_LENGTH) ? SAYS_LENGTH : 0)
                | (head.has(Field.TRAILER) ? SAYS_TRAILER : 0)
                | (head.has(Field.EXPECT) ? SAYS_EXPECT : 0)
                | (head.isAscii() ? 0 : BEYOND_ASCII);
    }

    /** Takes the head unless it has gone, part of the body, whether it is chunked, and whether it is the last part. */
    private Object join(Args args) {
        ByteBuf message =
                Parts.joinOnHeap(args.isAbsent(0) ? null : head(args), args.bytes(1), args.bool(2), args.bool(3));
        return realm.buffer(message.array(), message.arrayOffset(), message.readableBytes());
    }

    /**
     * Writes part of a message to a tapped connection as one buffer. Takes the parser, the head unless it has gone, the
     * body, its encoding, whether it is chunked, a high-water mark, a callback, and whether it is the last part. Returns
     * what became of the bytes. A negative mark says that an earlier part has yet to be reported.
     */
    private int send(Args args) {
        StreamSocket connection = args.handle(0, ScriptParser.class).connection();
        HeadWriter head = args.isAbsent(1) ? null : args.handle(1, HeadWriter.class);
        ByteBuf message = Parts.join(connection.allocator(), head, body(args), args.bool(4), args.bool(7));
        if (connection.pendingBytes() + message.readableBytes() <= args.int64(5)) {
            connection.write(message, null);
            return WITHIN_MARK;
        }
        Object callback = args.get(6);
        StreamSocket.Completion whenSent = error -> realm.call(callback, error);
        if (args.int64(5) < 0) {
            connection.write(message, whenSent);
            return WILL_CALL_BACK;
        }
        // There is enough for a system call of its own, while the bytes are still in the processor's cache.
        return connection.writeNow(message, whenSent) ? HAS_LEFT : WILL_CALL_BACK;
    }

    private static ByteBuffer body(Args args) {
        if (!Js.isString(args.get(2))) {
            return args.bytes(2);
        }
        Encoding encoding = args.bool(3) ? Encoding.named(args.string(3)) : Encoding.UTF8;
        return ByteBuffer.wrap(encoding.encode(args.get(2)));
    }
}
