package dev.gyre.engine;

import static com.oracle.truffle.api.strings.TruffleString.Encoding.UTF_16;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.regex.RegexLanguage;
import com.oracle.truffle.regex.RegexSource;
import com.oracle.truffle.regex.charset.CodePointSet;
import com.oracle.truffle.regex.tregex.buffer.CompilationBuffer;
import com.oracle.truffle.regex.tregex.parser.Token;
import com.oracle.truffle.regex.tregex.parser.ast.CharacterClass;
import com.oracle.truffle.regex.tregex.parser.ast.Group;
import com.oracle.truffle.regex.tregex.parser.ast.LookAroundAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.PositionAssertion;
import com.oracle.truffle.regex.tregex.parser.ast.QuantifiableTerm;
import com.oracle.truffle.regex.tregex.parser.ast.RegexAST;
import com.oracle.truffle.regex.tregex.parser.ast.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Counts the steps that a backtracking matcher takes to fail, without taking them. To fail, it must try every way in
 * which the pattern fits a start of the text, so one pass that keeps the number of ways at each part adds them all up.
 * A step is one character tried. Whatever this cannot follow, such as a back-reference, ends the ways that reach it,
 * so the count is never too high.
 */
final class Backtracking {
    private static final int MAX_PARTS = 2000;
    /** Parts times characters, in one count. */
    private static final int MAX_WORK = 4_000_000;

    /** A piece of the pattern, at the present place in the text. */
    private interface Part {
        /** The ways that come out here, of those that go in here and those that are inside already. */
        double leaving(double entering);

        /** Takes the next character. */
        default void advance(double entering) {}
    }

    private final List<Letter> letters = new ArrayList<>();
    private final boolean isUnicode;
    private final boolean hasOneStart;
    private final Part root;
    private int parts;
    private int repeats;
    private int repeatsAround;
    private boolean hasChoiceInRepeat;

    private TruffleString text = Strings.EMPTY_STRING;
    private int at;
    private int previous;
    private int next;
    private double steps;

    Backtracking(RegexLanguage language, RegexSource source) {
        RegexAST tree = source.getOptions()
                .getFlavor()
                .createParser(language, source, new CompilationBuffer(source.getEncoding()))
                .parse();
        isUnicode = tree.getFlags().isEitherUnicode();
        hasOneStart = tree.getFlags().isSticky()
                || tree.getRoot().getAlternatives().stream()
                        .allMatch(row -> !row.isEmpty() && row.getFirstTerm().isCaret());
        root = once(tree.getRoot());
    }

    /** Stops counting at {@code enough}, and gives 0 at once if the pattern is too simple to come near that. */
    synchronized long stepsToFail(TruffleString input, int from, long enough) {
        int length = Strings.length(input) - from;
        if (!hasChoiceInRepeat && parts * Math.pow(length, repeats + 1) < enough) {
            return 0;
        }
        letters.forEach(letter -> letter.ways = 0);
        text = input;
        steps = 0;
        next = from > 0 ? Strings.charAt(text, from - 1) : 0;
        int end = from + Math.min(length, MAX_WORK / parts);
        for (at = from; at < end && steps < enough; at += Character.charCount(next)) {
            previous = next;
            next = isUnicode ? text.codePointAtByteIndexUncached(2 * at, UTF_16) : Strings.charAt(text, at);
            double before = steps;
            root.advance(at == from || !hasOneStart ? 1 : 0);
            if (steps == before && hasOneStart) {
                break;
            }
        }
        text = Strings.EMPTY_STRING;
        return (long) Math.min(steps, (double) enough);
    }

    private Part partFor(Term term) {
        return term instanceof QuantifiableTerm repeated && repeated.hasQuantifier()
                ? repeat(term, repeated.getQuantifier())
                : once(term);
    }

    private Part once(Term term) {
        if (++parts > MAX_PARTS) {
            return check(() -> false);
        }
        if (term instanceof CharacterClass characters) {
            letters.add(new Letter(characters.getCharSet()));
            return letters.get(letters.size() - 1);
        }
        if (term instanceof Group group) {
            hasChoiceInRepeat |= repeatsAround > 0 && group.size() > 1;
            return new Choice(group.getAlternatives().stream()
                    .<Part>map(sequence -> new Row(
                            sequence.getTerms().stream().map(this::partFor).toList()))
                    .toList());
        }
        if (term instanceof PositionAssertion place) {
            return check(() -> at == (place.isCaret() ? 0 : Strings.length(text)));
        }
        // The parser writes \b, and the ends of a line, as such looks at one character.
        if (term instanceof LookAroundAssertion look && look.isSingleCCNonCapturingLiteral()) {
            CodePointSet set = look.getGroup()
                    .getFirstAlternative()
                    .getFirstTerm()
                    .asCharacterClass()
                    .getCharSet();
            return check(() -> look.isNegated()
                    != (look.isLookAheadAssertion() ? set.contains(next) : at > 0 && set.contains(previous)));
        }
        return check(() -> false);
    }

    private static Part check(BooleanSupplier holds) {
        return entering -> entering > 0 && holds.getAsBoolean() ? entering : 0;
    }

    private Part repeat(Term term, Token.Quantifier times) {
        boolean isEndless = times.isInfiniteLoop();
        if (isEndless || times.getMax() > times.getMin()) {
            repeats++;
            hasChoiceInRepeat |= repeatsAround > 0;
        }
        int around = isEndless || times.getMax() > 1 ? 1 : 0;
        repeatsAround += around;
        List<Part> row = copies(term, times.getMin());
        row.add(new FurtherRounds(copies(term, isEndless ? 1 : times.getMax() - times.getMin()), isEndless));
        repeatsAround -= around;
        return new Row(row);
    }

    private List<Part> copies(Term term, int count) {
        List<Part> copies = new ArrayList<>();
        while (copies.size() < count && (copies.isEmpty() || parts <= MAX_PARTS)) {
            copies.add(once(term));
        }
        return copies;
    }

    private final class Letter implements Part {
        private final CodePointSet set;
        private double ways;

        Letter(CodePointSet set) {
            this.set = set;
        }

        @Override
        public double leaving(double entering) {
            return ways;
        }

        @Override
        public void advance(double entering) {
            steps += entering;
            ways = entering > 0 && set.contains(next) ? entering : 0;
        }
    }

    private record Row(List<Part> parts) implements Part {
        @Override
        public double leaving(double entering) {
            double ways = entering;
            for (Part part : parts) {
                ways = part.leaving(ways);
            }
            return ways;
        }

        @Override
        public void advance(double entering) {
            double ways = entering;
            for (Part part : parts) {
                double onward = part.leaving(ways);
                part.advance(ways);
                ways = onward;
            }
        }
    }

    private record Choice(List<Part> alternatives) implements Part {
        @Override
        public double leaving(double entering) {
            double ways = 0;
            for (Part alternative : alternatives) {
                ways += alternative.leaving(entering);
            }
            return ways;
        }

        @Override
        public void advance(double entering) {
            alternatives.forEach(alternative -> alternative.advance(entering));
        }
    }

    /** The rounds of a repeat that may be left out. One that takes no text does not count as a round. */
    private record FurtherRounds(List<Part> rounds, boolean isEndless) implements Part {
        @Override
        public double leaving(double entering) {
            double ways = entering;
            for (Part round : rounds) {
                ways += round.leaving(0);
            }
            return ways;
        }

        @Override
        public void advance(double entering) {
            double ways = entering;
            for (Part round : rounds) {
                double finished = round.leaving(0);
                round.advance(isEndless ? ways + finished : ways);
                ways = finished;
            }
        }
    }
}
