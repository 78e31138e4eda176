package dev.gyre.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One command of a {@code console} block, and the lines that the block shows under it. */
record Transcript(Typed command, List<String> shown) {
    private static final String INTERRUPT = "^C";
    private static final Pattern MEASURE = Pattern.compile("\\d[\\d.,]* ?(?:%|(?:[mµ]?s|[KM]B)\\b)");

    static List<Transcript> of(String block) {
        assertThat(block).startsWith("$ ");
        return Arrays.stream(block.replace("\\\n", "").split("(?m)^\\$ ", -1))
                .skip(1)
                .map(part -> part.lines().filter(line -> !line.isBlank()).toList())
                .map(lines -> new Transcript(Typed.of(lines.get(0)), lines.subList(1, lines.size())))
                .toList();
    }

    void check(Terminal terminal) throws IOException {
        if (command.words().get(0).equals("cd")) {
            terminal.emptyFolder();
            copy(Command.ROOT.resolve(command.words().get(1)), terminal.folder());
            return;
        }
        assertThat(command.isGyre()).as("%s is gyre or cd", command).isTrue();
        if (command.arguments().stream().anyMatch(word -> word.startsWith("examples/"))) {
            copy(Command.ROOT.resolve("examples"), terminal.folder().resolve("examples"));
        }
        boolean neverEnds = shown.contains(INTERRUPT);
        Terminal.Result result = terminal.gyre(
                command.arguments(), text -> neverEnds && firstMissing(text).isEmpty());
        assertThat(firstMissing(result.text()))
                .as("A line that %s did not print. It printed:%n%s", command, result.text())
                .isEmpty();
        if (neverEnds || shown.isEmpty()) {
            assertThat(result.status())
                    .as("The status of %s, which printed:%n%s", command, result.text())
                    .isEqualTo(neverEnds ? Terminal.INTERRUPTED : 0);
        }
    }

    Optional<String> firstMissing(String printed) {
        String text = steady(printed);
        int from = 0;
        for (String line : shown) {
            Matcher found = Pattern.compile(Arrays.stream(steady(line).split("\\.\\.\\.", -1))
                            .map(part -> Pattern.quote(part.strip()))
                            .collect(Collectors.joining(".*?")))
                    .matcher(text);
            if (found.find(from)) {
                from = found.end();
            } else if (!line.equals(INTERRUPT)) {
                return Optional.of(line);
            }
        }
        return Optional.empty();
    }

    /** Without what differs from run to run. */
    private static String steady(String text) {
        return MEASURE.matcher(text).replaceAll("<measure>").replaceAll("\\h+", " ");
    }

    private static void copy(Path folder, Path target) throws IOException {
        assertThat(folder).isDirectory();
        for (Path file : Markdown.repositoryFiles()) {
            if (file.startsWith(folder)) {
                Path copy = target.resolve(folder.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, REPLACE_EXISTING);
            }
        }
    }
}
