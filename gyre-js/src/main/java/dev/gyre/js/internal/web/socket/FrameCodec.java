package dev.gyre.js.internal.web.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** A client's end of the protocol: bytes from the server become whole messages, and messages become frames. */
final class FrameCodec {
    // A frame's opcode, or that the server has broken the protocol.
    static final int FAULT = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;

    /** Plain arrays, so that a connection that is dropped part of the way through a frame has nothing to free. */
    private static final ByteBufAllocator ARRAYS = new UnpooledByteBufAllocator(false, true);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Encoder encoder = new Encoder();
    private final EmbeddedChannel channel;
    private final int maxMessage;
    private final ByteBuffer masks = ByteBuffer.allocate(256).position(256);
    private ByteArrayOutputStream fragments = new ByteArrayOutputStream(0);
    private boolean isText;

    FrameCodec(int maxMessage) {
        this.maxMessage = maxMessage;
        this.channel = new EmbeddedChannel(new WebSocket13FrameDecoder(WebSocketDecoderConfig.newBuilder()
                .expectMaskedFrames(false)
                .maxFramePayloadLength(maxMessage)
                .closeOnProtocolViolation(false)
                .build()));
        channel.config().setAllocator(ARRAYS);
    }

    /** A mask must not be predictable, and Netty's own are. */
    private int nextMask() {
        if (!masks.hasRemaining()) {
            RANDOM.nextBytes(masks.clear().array());
        }
        return masks.getInt();
    }

    byte[] encode(int opcode, ByteBuffer payload) throws Exception {
        ByteBuf content = Unpooled.wrappedBuffer(payload);
        return encoder.bytesOf(
                switch (opcode) {
                    case TEXT -> new TextWebSocketFrame(content);
                    case BINARY -> new BinaryWebSocketFrame(content);
                    case CLOSE -> new CloseWebSocketFrame(true, 0, content);
                    default -> new PongWebSocketFrame(content);
                });
    }

    /** It is called directly, since the way through a channel costs more than the framing. */
    private final class Encoder extends WebSocket13FrameEncoder {
        Encoder() {
            super(FrameCodec.this::nextMask);
        }

        byte[] bytesOf(WebSocketFrame frame) throws Exception {
            List<Object> pieces = new ArrayList<>(2);
            // It takes only the allocator from the context.
            encode(channel.pipeline().firstContext(), frame, pieces);
            return drain(Unpooled.wrappedBuffer(pieces.toArray(ByteBuf[]::new)));
        }
    }

    /** Gives an opcode and a value for each message that these bytes complete. A fault's value is its close code and reason. */
    List<Object> decode(byte[] bytes) {
        List<Object> events = new ArrayList<>();
        try {
            try {
                channel.writeInbound(Unpooled.wrappedBuffer(bytes));
            } finally {
                // The frames that came before a fault still count.
                for (WebSocketFrame frame = channel.readInbound(); frame != null; frame = channel.readInbound()) {
                    receive(frame, events);
                }
            }
        } catch (CorruptedWebSocketFrameException fault) {
            events.addAll(List.of(FAULT, List.of(fault.closeStatus().code(), String.valueOf(fault.getMessage()))));
        }
        return events;
    }

    private void receive(WebSocketFrame frame, List<Object> events) {
        byte[] payload = drain(frame.content());
        if (frame instanceof CloseWebSocketFrame || frame instanceof PingWebSocketFrame) {
            events.addAll(List.of(frame instanceof CloseWebSocketFrame ? CLOSE : PING, payload));
            return;
        }
        if (frame instanceof PongWebSocketFrame) {
            return;
        }
        if (!(frame instanceof ContinuationWebSocketFrame)) {
            isText = frame instanceof TextWebSocketFrame;
        }
        if (payload.length > maxMessage - fragments.size()) {
            throw new CorruptedWebSocketFrameException(
                    WebSocketCloseStatus.MESSAGE_TOO_BIG, "A message is longer than " + maxMessage + " bytes");
        }
        if (!frame.isFinalFragment()) {
            fragments.writeBytes(payload);
            return;
        }
        if (fragments.size() > 0) {
            fragments.writeBytes(payload);
            payload = fragments.toByteArray();
            fragments = new ByteArrayOutputStream(0);
        }
        events.addAll(isText ? List.of(TEXT, text(payload)) : List.of(BINARY, payload));
    }

    private static String text(byte[] payload) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(payload)).toString();
        } catch (CharacterCodingException malformed) {
            throw new CorruptedWebSocketFrameException(
                    WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "A text message is not UTF-8", malformed);
        }
    }

    private static byte[] drain(ByteBuf buffer) {
        byte[] bytes = ByteBufUtil.getBytes(buffer);
        buffer.release();
        return bytes;
    }
}
