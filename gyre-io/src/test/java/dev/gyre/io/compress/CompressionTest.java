package dev.gyre.io.compress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.EventLoop;
import dev.gyre.io.compress.Codec.Flush;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class CompressionTest {
    private static final byte[] DATA = "one loop, three uses. ".repeat(5000).getBytes(UTF_8);

    @Test
    void everyFormatComesBackWhole() {
        List<byte[]> results = new ArrayList<>();
        EventLoop.run(loop -> {
            for (Format format : Format.values()) {
                Compression.compress(loop, format, DATA)
                        .thenCompose(packed -> Compression.decompress(loop, format, packed, DATA.length)
                                .then(results::add));
            }
        });
        assertThat(results).hasSize(Format.values().length).containsOnly(DATA);
    }

    @Test
    void theJdkReadsOurGzipAndOutputIsBounded() throws IOException {
        try (Codec writer = Codec.compressor(Format.GZIP, Map.of("windowBits", 9L), new byte[0]);
                Codec reader = Codec.decompressor(Format.GZIP, Map.of(), new byte[0])) {
            byte[] packed = writer.processAll(ByteBuffer.wrap(DATA), Flush.FINISH, DATA.length);
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed))).hasBinaryContent(DATA);
            assertThatThrownBy(() -> reader.processAll(ByteBuffer.wrap(packed), Flush.FINISH, 100))
                    .isInstanceOf(CompressionException.class)
                    .hasMessageContaining("100 bytes");
        }
    }

    @Test
    void everyFormatRefusesDataThatIsCutShort() {
        List<Throwable> errors = new ArrayList<>();
        EventLoop.run(loop -> {
            for (Format format : Format.values()) {
                Compression.compress(loop, format, DATA)
                        .thenCompose(packed -> Compression.decompress(
                                loop, format, Arrays.copyOf(packed, packed.length - 2), DATA.length))
                        .handle((data, error) -> error != null && errors.add(error));
            }
        });
        assertThat(errors)
                .hasSize(Format.values().length)
                .extracting(Throwable::getMessage)
                .containsOnly("unexpected end of file");
    }

    @Test
    void aClosedCodecRefusesWork() {
        Codec codec = Codec.compressor(Format.BROTLI, Map.of(), new byte[0]);
        codec.close();
        assertThatThrownBy(() -> codec.processAll(ByteBuffer.wrap(DATA), Flush.FINISH, 100))
                .isInstanceOf(IllegalStateException.class);
    }
}
