package dev.gyre.io.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.LocalHost;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves one WebSocket client at a time, on loopback, at a secret path. It has a thread of its own, so it answers while a
 * loop is stopped.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection, which the listener hears.
public final class LocalWebSocket implements AutoCloseable {
    /** Called on the server's thread. */
    public interface Listener {
        /** The JSON to answer a plain request with, or null for none. */
        @Nullable
        String page(String path);

        void received(String text) throws IOException;

        void disconnected() throws IOException;
    }

    private static final int MAX_MESSAGE_BYTES = 64 << 20;

    private final String secretPath;
    private final Listener listener;
    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("gyre-debugger", true), NioIoHandler.newFactory());
    private final int port;
    private volatile @Nullable Channel client;

    /** Port 0 takes a free one. */
    public LocalWebSocket(int port, String secretPath, Listener listener) throws IOException {
        this.secretPath = secretPath;
        this.listener = listener;
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(0), new Door());
                    }
                })
                .bind("127.0.0.1", port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            thread.shutdownGracefully(0, 0, TimeUnit.SECONDS);
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        this.port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    public int port() {
        return port;
    }

    /** Any thread may call this. With no client the text is dropped. */
    public void send(String text) {
        Channel channel = client;
        if (channel != null) {
            channel.writeAndFlush(new TextWebSocketFrame(text));
        }
    }

    /** Drops the client, after what has been sent. Any thread may call this. */
    public void disconnect() {
        Channel channel = client;
        if (channel != null) {
            channel.close();
        }
    }

    /** The port is free when it returns. */
    @Override
    public void close() {
        thread.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private final class Door extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            String path = new QueryStringDecoder(request.uri()).rawPath();
            String host = request.headers().get(HttpHeaderNames.HOST, "");
            if (!LocalHost.isNamedBy(host)) {
                reply(context, HttpResponseStatus.FORBIDDEN, "\"The Host header must name localhost or 127.0.0.1.\"");
            } else if (!MessageDigest.isEqual(path.getBytes(UTF_8), secretPath.getBytes(UTF_8))) {
                String page = listener.page(path);
                reply(context, page == null ? HttpResponseStatus.NOT_FOUND : HttpResponseStatus.OK, page);
            } else if (client != null) {
                reply(context, HttpResponseStatus.CONFLICT, "\"Another client is attached.\"");
            } else {
                context.pipeline()
                        .addLast(
                                new WebSocketServerProtocolHandler(request.uri(), null, false, MAX_MESSAGE_BYTES),
                                new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                                new Messages());
                context.fireChannelRead(request.retain());
            }
        }

        private void reply(ChannelHandlerContext context, HttpResponseStatus status, @Nullable String json) {
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(json == null ? "" : json, UTF_8));
            response.headers()
                    .set(HttpHeaderNames.CONTENT_TYPE, "application/json; charset=utf-8")
                    .set(HttpHeaderNames.CONNECTION, "close")
                    .set("x-content-type-options", "nosniff")
                    .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
            context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            context.close();
        }
    }

    private final class Messages extends SimpleChannelInboundHandler<TextWebSocketFrame> {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof WebSocketServerProtocolHandler.HandshakeComplete) {
                client = context.channel();
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame frame) throws IOException {
            listener.received(frame.text());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) throws IOException {
            if (context.channel().equals(client)) {
                client = null;
                listener.disconnected();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            context.close();
        }
    }
}
