package dev.gyre.cli;

import dev.gyre.js.internal.host.EnvFile;
import dev.gyre.js.internal.host.NodeOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Node's options on a command line, and the environment that they make. They are taken out before picocli sees the
 * rest, because {@code process.execArgv} needs them as they were written.
 */
final class NodeArguments {
    /** Each variable, and the option that a runtime has in its place. */
    private static final Map<String, String> FROM_PARENT = Map.of(
            "NODE_CHANNEL_FD", NodeOptions.CHANNEL,
            "NODE_CHANNEL_SERIALIZATION_MODE", "serialization",
            "GYRE_ARGV0", "argv0");

    private final List<String> words = new ArrayList<>();
    private @Nullable NodeOptions written;

    /** What a runtime starts with. */
    record Start(NodeOptions options, Map<String, String> environment) {}

    /** Makes the command take Node's options, and list the everyday ones in its help. */
    void addTo(CommandSpec command) {
        describe(command, "CODE", "Runs this code instead of a file.", "-e", "--eval");
        describe(command, "CODE", "Runs this code, and prints its value.", "-p", "--print");
        describe(command, "MODULE", "Requires a module before the program.", "-r", "--require");
        describe(command, "MODULE", "Imports a module before the program.", "--import");
        describe(command, "FILE", "Adds a file's variables to the environment.", "--env-file");
        describe(command, "FILE", "As --env-file, if the file is there.", "--env-file-if-exists");
        describe(command, "NAME", "Adds a condition for packages' exports and imports.", "-C", "--conditions");
        describe(command, null, "Names the original lines in stacks.", "--enable-source-maps");
        describe(command, null, "Runs TypeScript that has enums and the like.", "--experimental-transform-types");
        describe(command, null, "Serves a debugger, on port 9229 or the one after =.", "--inspect");
        describe(command, null, "Serves a debugger, and pauses at the first statement.", "--inspect-brk");
        command.preprocessor((stack, spec, argument, info) -> {
            List<String> line = new ArrayList<>();
            while (!stack.isEmpty()) {
                line.add(stack.pop());
            }
            try {
                takeFrom(line, word -> lengthOf(spec.optionsMap().get(word))).forEach(word -> stack.add(0, word));
            } catch (UsageException wrong) {
                throw new picocli.CommandLine.ParameterException(spec.commandLine(), wrong.getMessage());
            }
            return false;
        });
    }

    private static int lengthOf(@Nullable OptionSpec option) {
        return option == null ? 1 : 1 + option.arity().min();
    }

    private static void describe(CommandSpec command, @Nullable String label, String description, String... names) {
        OptionSpec.Builder option = OptionSpec.builder(names).description(description);
        if (label != null) {
            option.type(String.class).paramLabel(label);
        }
        // A form that was not taken out, such as -rNAME, must not pass for one that was honoured.
        command.addOption(option.parameterConsumer((stack, argument, spec) -> {
                    throw new picocli.CommandLine.ParameterException(
                            spec.commandLine(), "Write " + names[0] + " as Node takes it.");
                })
                .build());
    }

    /**
     * Keeps Node's options that come before the program's name, and returns the other words.
     *
     * @param lengthOfOther how many words an option that is not Node's takes up
     */
    List<String> takeFrom(List<String> line, ToIntFunction<String> lengthOfOther) {
        List<String> rest = new ArrayList<>();
        int index = 0;
        try {
            while (index < line.size() && isOption(line.get(index))) {
                int length = NodeOptions.lengthAt(line, index);
                int end = Math.min(
                        line.size(), index + (length > 0 ? length : lengthOfOther.applyAsInt(line.get(index))));
                (length > 0 ? words : rest).addAll(line.subList(index, end));
                index = end;
            }
        } catch (IllegalArgumentException wrong) {
            throw new UsageException(String.valueOf(wrong.getMessage()));
        }
        rest.addAll(line.subList(index, line.size()));
        return rest;
    }

    static boolean isOption(String word) {
        return word.startsWith("-") && !word.equals("-") && !word.equals("--");
    }

    /** The options of the command line alone. */
    NodeOptions written() {
        if (written == null) {
            written = NodeOptions.parse(words, null);
        }
        return written;
    }

    /** Reads the {@code .env} files anew. A later one overrides an earlier, and the process's variables override both. */
    Start start(Map<String, String> ofProcess) {
        Map<String, String> environment = new TreeMap<>();
        for (NodeOptions.Option option : written().given()) {
            if (option.name().startsWith("--env-file")) {
                environment.putAll(read(option.value(), option.name().equals("--env-file")));
            }
        }
        environment.putAll(ofProcess);
        try {
            NodeOptions options = NodeOptions.parse(words, environment.get("NODE_OPTIONS"));
            checkHeapLimit(options.last("--max-old-space-size"));
            return new Start(withParents(options, environment), environment);
        } catch (IllegalArgumentException refused) {
            throw new UsageException(String.valueOf(refused.getMessage()));
        }
    }

    /** Takes out the variables by which a parent speaks to this process alone, and not to its children. */
    private static NodeOptions withParents(NodeOptions options, Map<String, String> environment) {
        NodeOptions all = options;
        for (Map.Entry<String, String> each : FROM_PARENT.entrySet()) {
            String value = environment.remove(each.getKey());
            all = value == null ? all : all.with(each.getValue(), value);
        }
        return all;
    }

    /** Only the launcher is in time to size the heap. */
    private static void checkHeapLimit(@Nullable String megabytes) {
        if (megabytes != null && !megabytes.equals(System.getProperty("gyre.heapMegabytes"))) {
            throw new UsageException("--max-old-space-size comes too late here to size the JVM's heap. "
                    + "Make it the first option, or set GYRE_JAVA_OPTS=-Xmx" + megabytes + "m.");
        }
    }

    private static Map<String, String> read(String file, boolean isRequired) {
        try {
            return EnvFile.parse(new String(Files.readAllBytes(Path.of(file)), StandardCharsets.UTF_8));
        } catch (NoSuchFileException missing) {
            if (isRequired) {
                throw new UsageException(file + ": not found. If it may be missing, use --env-file-if-exists.");
            }
            System.err.println(file + " not found. Continuing without it.");
            return Map.of();
        } catch (IOException unreadable) {
            throw new UsageException(file + ": " + unreadable);
        }
    }
}
