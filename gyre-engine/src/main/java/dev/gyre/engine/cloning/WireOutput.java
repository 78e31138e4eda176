package dev.gyre.engine.cloning;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes that a {@link WireWriter} has made so far. */
public final class WireOutput {
    private ByteBuffer bytes = allocate(256);

    private static ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            int needed = Math.addExact(bytes.position(), count);
            bytes = allocate(Math.max(needed, bytes.capacity() * 2)).put(bytes.flip());
        }
        return bytes;
    }

    int size() {
        return bytes.position();
    }

    WireOutput tag(int tag) {
        room(1).put((byte) tag);
        return this;
    }

    /** Seven bits to a byte, lowest first. The number is taken as unsigned. */
    public WireOutput varint(long number) {
        ByteBuffer target = room(10);
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            target.put((byte) (rest | 0x80));
        }
        target.put((byte) rest);
        return this;
    }

    public void float64(double number) {
        room(Double.BYTES).putDouble(number);
    }

    void raw(byte[] content) {
        room(content.length).put(content);
    }

    public void raw(ByteBuffer content) {
        room(content.remaining()).put(content);
    }

    /** Gives the bytes, and starts again with none. */
    public byte[] release() {
        byte[] written = new byte[bytes.position()];
        bytes.get(0, written);
        bytes = allocate(0);
        return written;
    }
}
