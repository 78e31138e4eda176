package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.api.Test;

/** Every link within the repository leads somewhere. Those to other sites are not followed. */
class LinksTest {
    private static final Pattern PAGE_IN_CODE = Pattern.compile("\\bdocs/[\\w/-]+\\.md(#[\\w-]+)?");

    private final Map<Path, Markdown> pages =
            Markdown.all().stream().collect(Collectors.toMap(Markdown::file, page -> page));

    private record Reference(String place, URI target) {
        Path file() {
            return Path.of(URI.create("file://" + target.getRawPath()));
        }

        @Override
        public String toString() {
            return place + " -> " + Command.ROOT.toUri().relativize(target);
        }
    }

    LinksTest() throws IOException {}

    private static Stream<Reference> linksOf(Markdown page) {
        URI base = page.file().toUri();
        return Stream.concat(
                        page.nodes(Link.class).stream()
                                .map(link -> new Reference(page.placeOf(link), base.resolve(link.getDestination()))),
                        page.nodes(Image.class).stream()
                                .map(image -> new Reference(page.placeOf(image), base.resolve(image.getDestination()))))
                .filter(reference -> "file".equals(reference.target().getScheme()));
    }

    private Stream<Reference> links() {
        return pages.values().stream().flatMap(LinksTest::linksOf);
    }

    private boolean isBroken(Reference reference) {
        Path file = reference.file();
        String anchor = reference.target().getFragment();
        Markdown page = pages.get(file);
        return !file.startsWith(Command.ROOT)
                || (page == null && !Files.exists(file))
                || (anchor != null && (page == null || !page.anchors().contains(anchor)));
    }

    @Test
    void everyLinkLeadsToAFileAndHeading() {
        assertThat(links().filter(this::isBroken)).isEmpty();
    }

    @Test
    void everyPageThatCodeNamesIsThere() throws IOException {
        List<Reference> named = new ArrayList<>();
        for (Path file : Markdown.repositoryFiles()) {
            String text = pages.containsKey(file) ? "" : Files.readString(file, ISO_8859_1);
            if (text.contains("docs/")) {
                PAGE_IN_CODE
                        .matcher(text)
                        .results()
                        .forEach(page -> named.add(new Reference(
                                file.toString(), Command.ROOT.toUri().resolve(page.group()))));
            }
        }
        assertThat(named).isNotEmpty().filteredOn(this::isBroken).isEmpty();
    }

    @Test
    void everyPageAndPictureOfTheManualIsLinkedTo() throws IOException {
        List<Path> linked = links().map(Reference::file).toList();
        assertThat(Markdown.repositoryFiles())
                .filteredOn(file -> file.startsWith(Command.ROOT.resolve("docs")) && !linked.contains(file))
                .isEmpty();
    }

    @Test
    void aMissingFileHeadingOrPictureIsFound() {
        Markdown page = Markdown.of(Command.ROOT.resolve("sample.md"), """
                # The `--for` option
                [a](LICENSE) [b](#the---for-option) [c](https://example.com/none) `[d](none)`
                [e](none) [f](#none) ![g](none.png) [h](..)
                """);
        pages.put(page.file(), page);
        assertThat(linksOf(page).filter(this::isBroken).map(Reference::place))
                .hasSize(4)
                .containsOnly("sample.md:3");
    }
}
