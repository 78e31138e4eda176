package dev.gyre.cli;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds test files by the names that {@code node --test} looks for. */
final class TestFiles {
    private static final String NAME = "(.*/)?(test/.+|test|test-[^/]*|[^/]*[._-]test)";
    private static final Pattern SCRIPT = Pattern.compile(NAME + "\\.[cm]?[jt]s(?<!\\.d\\.ts)");
    private static final Pattern PAGE = Pattern.compile(SCRIPT.pattern() + "|" + NAME + "\\.[jt]sx");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private TestFiles() {}

    /** Each path is a file, a folder to search, or a glob. The result is sorted, so that every machine shards alike. */
    static List<Path> find(Path directory, List<String> paths) throws IOException {
        return find(directory, paths, SCRIPT);
    }

    /** A page can also be JSX. */
    static List<Path> findPages(Path directory, List<String> paths) throws IOException {
        return find(directory, paths, PAGE);
    }

    private static List<Path> find(Path directory, List<String> paths, Pattern names) throws IOException {
        Set<Path> found = new TreeSet<>();
        for (String given : paths.isEmpty() ? List.of(".") : paths) {
            Path path = directory.resolve(given).normalize();
            if (Files.isRegularFile(path)) {
                found.add(path);
            } else if (Files.isDirectory(path)) {
                Path base = path.startsWith(directory)
                        ? directory
                        : path.resolve("..").normalize();
                search(path, file -> isTest(base.relativize(file), names), found);
            } else if (WILDCARD.matcher(given).find()) {
                searchGlob(directory, given, found);
            } else {
                throw new UsageException("could not find '" + given + "'. Give a file, a folder or a glob.");
            }
        }
        return List.copyOf(found);
    }

    private static boolean isTest(Path relative, Pattern names) {
        return names.matcher(relative.toString().replace('\\', '/')).matches();
    }

    private static void searchGlob(Path directory, String glob, Set<Path> found) throws IOException {
        int fixed = glob.lastIndexOf('/', WILDCARD.split(glob, 2)[0].length()) + 1;
        Path base = directory.resolve(glob.substring(0, fixed)).normalize();
        try {
            // Java's **/ needs at least one folder, where Node's takes none too.
            PathMatcher matcher = FileSystems.getDefault()
                    .getPathMatcher("glob:" + glob.substring(fixed).replace("**/", "{**/,}"));
            search(base, file -> matcher.matches(base.relativize(file)), found);
        } catch (PatternSyntaxException malformed) {
            throw new UsageException("'" + glob + "' is not a glob: " + malformed.getDescription() + ".");
        }
    }

    private static void search(Path folder, Predicate<Path> isWanted, Set<Path> found) throws IOException {
        Files.walkFileTree(folder.resolve("."), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
                return each.normalize().equals(folder) || !isLeftOut(each)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isLeftOut(file) && isWanted.test(file.normalize()) && Files.isRegularFile(file)) {
                    found.add(file.normalize());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path unreadable, IOException why) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private static boolean isLeftOut(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.equals("node_modules");
    }
}
