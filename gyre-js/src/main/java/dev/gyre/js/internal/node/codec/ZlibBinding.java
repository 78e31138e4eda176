package dev.gyre.js.internal.node.codec;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.ScriptError;
import dev.gyre.io.compress.Codec;
import dev.gyre.io.compress.CompressionException;
import dev.gyre.io.compress.Format;
import dev.gyre.io.internal.compress.Tuning;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.host.Work;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.CRC32;

/** Codecs for {@code node:zlib}. Work gives the output and how many bytes of input it used. */
public final class ZlibBinding implements Binding {
    private final Host host;

    public ZlibBinding(Host host) {
        this.host = host;
    }

    @Override
    public void export(Exports exports) {
        exports.function("open", ZlibBinding::open);
        exports.action("close", args -> args.handle(0, Codec.class).close());
        exports.action(
                "tune", args -> Tuning.OF_CODEC.of(args.handle(0, Codec.class)).tune(args.int32(1), args.int32(2)));
        exports.function("crc32", args -> crc32(args.bytes(0), args.int32(1)));
        Work.export(host, exports, "step", "ZLIB", args -> work(args, ZlibBinding::step));
        Work.export(host, exports, "processAll", "ZLIB", args -> work(args, Codec::processAll));
    }

    private static Codec open(Args args) {
        Format format = Format.valueOf(args.string(0));
        Map<String, Long> settings = new HashMap<>();
        for (String name : Js.keys(args.get(2))) {
            settings.put(name, (long) Js.number(Js.get(args.get(2), name)));
        }
        byte[] dictionary = args.isAbsent(3) ? new byte[0] : Js.copyOfBytes(args.get(3));
        try {
            return args.bool(1)
                    ? Codec.compressor(format, settings, dictionary)
                    : Codec.decompressor(format, settings, dictionary);
        } catch (IllegalArgumentException error) {
            throw ScriptError.of("ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed: " + error.getMessage());
        } catch (UncheckedIOException error) {
            throw ScriptError.of("ERR_ZLIB_INITIALIZATION_FAILED", String.valueOf(error.getMessage()));
        }
    }

    private interface Operation {
        byte[] run(Codec codec, ByteBuffer input, Codec.Flush flush, int size) throws CompressionException;
    }

    private static Callable<Object[]> work(Args args, Operation operation) {
        Codec codec = args.handle(1, Codec.class);
        ByteBuffer input = args.bytes(2);
        Codec.Flush flush = Codec.Flush.valueOf(args.string(3));
        int size = (int) args.number(4);
        return () -> {
            try {
                return new Object[] {operation.run(codec, input, flush, size), input.position()};
            } catch (CompressionException error) {
                String message = String.valueOf(error.getMessage());
                throw error.errno() == 0
                        ? ScriptError.range(error.code(), message)
                        : ScriptError.of(error.code(), message).with("errno", error.errno());
            }
        };
    }

    private static byte[] step(Codec codec, ByteBuffer input, Codec.Flush flush, int size) throws CompressionException {
        ByteBuffer output = ByteBuffer.allocate(size);
        codec.process(input, output, flush);
        return output.hasRemaining() ? Arrays.copyOf(output.array(), output.position()) : output.array();
    }

    /** The JDK's starts only from zero, but the sum is linear: a start is the same as flipping the first four bytes. */
    private static long crc32(ByteBuffer bytes, int start) {
        CRC32 sum = new CRC32();
        int unused = start;
        for (int index = 0; index < 4 && bytes.hasRemaining(); index++) {
            sum.update(bytes.get() ^ unused);
            unused >>>= 8;
        }
        sum.update(bytes);
        return sum.getValue() ^ Integer.toUnsignedLong(unused);
    }
}
