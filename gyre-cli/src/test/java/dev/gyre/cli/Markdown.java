package dev.gyre.cli;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file of the repository. */
record Markdown(Path file, Node document) {
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Set<String> MADE_BY_TOOLS = Set.of("target", "node_modules", "build", "dist");

    /** @param info the words after the opening fence, of which the first is the language */
    record Block(String place, List<String> info, String text) {
        String language() {
            return info.get(0);
        }

        /** The value of a word such as {@code file=app.js}. */
        Optional<String> attribute(String name) {
            return info.stream()
                    .filter(word -> word.startsWith(name + "="))
                    .map(word -> word.substring(name.length() + 1))
                    .findFirst();
        }

        boolean is(String... words) {
            return info.equals(List.of(words));
        }

        @Override
        public String toString() {
            return place;
        }
    }

    static Markdown of(Path file, String text) {
        return new Markdown(file, PARSER.parse(text));
    }

    static List<Markdown> all() throws IOException {
        List<Markdown> pages = new ArrayList<>();
        for (Path file : repositoryFiles()) {
            if (file.toString().endsWith(".md")) {
                pages.add(of(file, Files.readString(file)));
            }
        }
        return pages;
    }

    /** Without Git, which a source archive lacks. */
    static List<Path> repositoryFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(Command.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String name = String.valueOf(folder.getFileName());
                boolean isLeftOut = name.startsWith(".") || MADE_BY_TOOLS.contains(name);
                return isLeftOut && !folder.equals(Command.ROOT)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files.stream().sorted().toList();
    }

    List<Block> blocks() {
        return nodes(FencedCodeBlock.class).stream()
                .map(block -> new Block(placeOf(block), List.of(block.getInfo().split(" +", -1)), block.getLiteral()))
                .toList();
    }

    /** The names by which a link reaches each heading, as GitHub makes them. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        for (Heading heading : nodes(Heading.class)) {
            StringBuilder title = new StringBuilder();
            for (Node part : under(heading, Node.class)) {
                title.append(
                        part instanceof Text text
                                ? text.getLiteral()
                                : part instanceof Code code ? code.getLiteral() : "");
            }
            String name = title.toString()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String unique = name;
            for (int repeat = 1; !anchors.add(unique); repeat++) {
                unique = name + "-" + repeat;
            }
        }
        return anchors;
    }

    <T extends Node> List<T> nodes(Class<T> kind) {
        return under(document, kind);
    }

    private static <T extends Node> List<T> under(Node parent, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (kind.isInstance(child)) {
                found.add(kind.cast(child));
            }
            found.addAll(under(child, kind));
        }
        return found;
    }

    String placeOf(Node node) {
        return this + ":" + (node.getSourceSpans().get(0).getLineIndex() + 1);
    }

    @Override
    public String toString() {
        return Command.ROOT.relativize(file).toString();
    }
}
