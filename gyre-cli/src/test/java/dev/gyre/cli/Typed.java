package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** A command that the manual or a help text tells its reader to type. */
record Typed(List<String> words) {
    private static final Pattern WORD = Pattern.compile("#.*|(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

    static Typed of(String line) {
        List<String> words = new ArrayList<>();
        for (String word : WORD.matcher(line).results().map(MatchResult::group).toList()) {
            assertThat(word).as("No shell runs %s", line).isNotIn("|", ">", "<", "&", "&&", ";");
            if (!word.startsWith("#")) {
                words.add(word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"));
            }
        }
        return new Typed(words);
    }

    boolean isGyre() {
        return !words.isEmpty() && words.get(0).matches("(.*bin/)?gyre");
    }

    List<String> arguments() {
        return words.subList(1, words.size());
    }

    /** Throws if the real parser refuses the command. */
    CommandLine.ParseResult parse() {
        List<String> arguments = new ArrayList<>(arguments());
        if (!arguments.isEmpty() && NodeCommand.isNodes(arguments.get(0))) {
            arguments.add(0, "run");
        } else if (!arguments.isEmpty() && arguments.get(0).equals("node")) {
            arguments.set(0, "run");
        }
        return Main.commandLine(false).parseArgs(arguments.toArray(String[]::new));
    }

    @Override
    public String toString() {
        return ShellWords.quote(words);
    }
}
