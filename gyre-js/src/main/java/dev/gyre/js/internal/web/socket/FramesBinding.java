package dev.gyre.js.internal.web.socket;

import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.js.internal.host.Binding;

/** The framing of a {@code WebSocket}. Its connection is an ordinary socket, which the script holds. */
public final class FramesBinding implements Binding {
    @Override
    public void export(Exports exports) {
        exports.function("open", args -> new FrameCodec(args.int32(0)));
        exports.function("encode", args -> args.handle(0, FrameCodec.class).encode(args.int32(1), args.bytes(2)));
        exports.function("decode", args -> args.handle(0, FrameCodec.class).decode(Js.copyOfBytes(args.get(1))));
    }
}
