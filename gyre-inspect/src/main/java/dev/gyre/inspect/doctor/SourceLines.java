package dev.gyre.inspect.doctor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Quotes the line at fault. */
final class SourceLines {
    private static final int MAX_LENGTH = 160;
    private static final long MAX_FILE = 32 << 20;

    private SourceLines() {}

    /** Nothing if the file cannot be read, as a Java source or a script given as text cannot. */
    static Optional<String> of(Finding finding) {
        try {
            Path file = Path.of(finding.file());
            if (!file.isAbsolute() || finding.line() < 1 || !Files.isRegularFile(file) || Files.size(file) > MAX_FILE) {
                return Optional.empty();
            }
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .skip(finding.line() - 1L)
                    .findFirst()
                    .map(line -> line.replace("\uFEFF", "").strip())
                    .map(line -> line.length() > MAX_LENGTH ? line.substring(0, MAX_LENGTH) + "..." : line);
        } catch (IOException | InvalidPathException unreadable) {
            return Optional.empty();
        }
    }
}
