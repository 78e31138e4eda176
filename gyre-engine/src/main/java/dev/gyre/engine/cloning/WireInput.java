package dev.gyre.engine.cloning;

import dev.gyre.engine.ScriptError;
import dev.gyre.engine.text.Encoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes that a {@link WireReader} has yet to read. No length in them is believed until it has been checked. */
public final class WireInput {
    private final ByteBuffer bytes;

    WireInput(ByteBuffer content) {
        this.bytes = content.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    static ScriptError damaged() {
        return ScriptError.of(null, "Unable to deserialize cloned data.");
    }

    /** The next tag, or -1 at the end. */
    int peek() {
        while (bytes.hasRemaining() && bytes.get(bytes.position()) == Wire.PADDING) {
            bytes.get();
        }
        return bytes.hasRemaining() ? bytes.get(bytes.position()) & 0xFF : -1;
    }

    int tag() {
        peek();
        return octet();
    }

    /** Steps over the next tag if it is this one. */
    boolean skips(int tag) {
        return peek() == tag && octet() == tag;
    }

    private int octet() {
        require(1);
        return bytes.get() & 0xFF;
    }

    public long varint() {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int part = octet();
            number |= (long) (part & 0x7F) << shift;
            if (part < 0x80) {
                return number;
            }
        }
        throw damaged();
    }

    long uint32() {
        return varint() & 0xFFFF_FFFFL;
    }

    public double float64() {
        return bytes.getDouble(skip(Double.BYTES));
    }

    private int require(long count) {
        if (count < 0 || count > bytes.remaining()) {
            throw damaged();
        }
        return (int) count;
    }

    /** Steps over some bytes, and gives the offset of the first. */
    public int skip(long count) {
        int start = bytes.position();
        bytes.position(start + require(count));
        return start;
    }

    String latin1(long count) {
        return bytes.hasArray()
                ? Encoding.LATIN1.decode(bytes.array(), bytes.arrayOffset() + skip(count), (int) count)
                : Encoding.LATIN1.decode(ByteBuffer.wrap(raw(count)));
    }

    byte[] raw(long count) {
        byte[] content = new byte[require(count)];
        bytes.get(content);
        return content;
    }
}
