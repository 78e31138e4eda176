package dev.gyre.io.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.EventLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsyncFilesTest {
    @Test
    void pipesCopiesAndRemoves(@TempDir Path top) throws IOException {
        byte[] bytes = new byte[1_000_003];
        new Random(1).nextBytes(bytes);
        Path source = Files.write(top.resolve("source"), bytes);
        EventLoop.run(loop -> {
            AsyncFiles files = new AsyncFiles(loop);
            files.createDirectories(top.resolve("a/b"))
                    .thenCompose(made -> files.readStream(source).pipe(files.writeStream(top.resolve("a/b/piped"))))
                    .thenCompose(piped -> files.copy(top.resolve("a"), top.resolve("c")))
                    .thenCompose(copied -> files.deleteTree(top.resolve("a")));
        });
        assertThat(top.resolve("c/b/piped")).hasBinaryContent(bytes);
        assertThat(top.resolve("a")).doesNotExist();
    }

    @Test
    void aFailureNamesTheCallAndTheFile(@TempDir Path top) {
        Path missing = top.resolve("missing");
        assertThatThrownBy(() -> EventLoop.run(
                        loop -> new AsyncFiles(loop).readStream(missing).toList()))
                .cause()
                .hasMessage("ENOENT: no such file or directory, open '" + missing + "'");
    }
}
