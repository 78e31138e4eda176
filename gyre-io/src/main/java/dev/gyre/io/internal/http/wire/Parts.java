package dev.gyre.io.internal.http.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Puts the parts of a message that are ready into one buffer. */
public final class Parts {
    /** The most that one chunk's framing and the last chunk take up together. */
    private static final int CHUNK_OVERHEAD = 8 + 2 + 2 + 5;

    private static final int CRLF = '\r' << 8 | '\n';

    private Parts() {}

    /** The head is null if it has been sent. The body may be empty, and its position does not move. */
    public static ByteBuf join(
            ByteBufAllocator allocator, @Nullable HeadWriter head, ByteBuffer body, boolean chunked, boolean last) {
        return fill(allocator.ioBuffer(room(head, body, chunked)), head, body, chunked, last);
    }

    /** The same in an array, which needs no release. */
    public static ByteBuf joinOnHeap(@Nullable HeadWriter head, ByteBuffer body, boolean chunked, boolean last) {
        return fill(Unpooled.wrappedBuffer(new byte[room(head, body, chunked)]).clear(), head, body, chunked, last);
    }

    private static int room(@Nullable HeadWriter head, ByteBuffer body, boolean chunked) {
        return (head == null ? 0 : head.length()) + body.remaining() + (chunked ? CHUNK_OVERHEAD : 0);
    }

    private static ByteBuf fill(
            ByteBuf out, @Nullable HeadWriter head, ByteBuffer body, boolean chunked, boolean last) {
        int size = body.remaining();
        if (head != null) {
            head.writeTo(out);
        }
        if (chunked && size > 0) {
            writeSize(out, size);
        }
        if (body.hasArray()) {
            out.writeBytes(body.array(), body.arrayOffset() + body.position(), size);
        } else {
            out.writeBytes(body.duplicate());
        }
        if (chunked && size > 0) {
            out.writeShort(CRLF);
        }
        if (chunked && last) {
            out.writeByte('0').writeInt(CRLF << 16 | CRLF);
        }
        return out;
    }

    private static void writeSize(ByteBuf out, int size) {
        for (int shift = (31 - Integer.numberOfLeadingZeros(size)) & ~3; shift >= 0; shift -= 4) {
            out.writeByte(Character.forDigit((size >>> shift) & 15, 16));
        }
        out.writeShort(CRLF);
    }
}
