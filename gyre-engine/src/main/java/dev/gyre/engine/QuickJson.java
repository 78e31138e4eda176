package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.gyre.engine.shapes.Parts;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for {@code JSON.parse} with no reviver, which makes each object and array in one step. It gives up on text
 * that is wrong or very deep, so every error is the engine's.
 */
final class QuickJson {
    private static final int MAX_DEPTH = 128;
    /** A double holds any number of this many digits, and these powers, so their quotient is rounded only once. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final JSRealm js;
    private final SharedCode code;
    private final String text;
    private final Parts parts;
    private int index;

    private QuickJson(JSRealm js, String text) {
        this.js = js;
        this.text = text;
        code = ((LoopAgent) js.getAgent()).code;
        parts = new Parts(code.plainObjects);
    }

    /** Null if the engine must do it. */
    @TruffleBoundary
    static @Nullable Object parse(JSRealm js, TruffleString text) {
        QuickJson parser = new QuickJson(js, text.toJavaStringUncached());
        try {
            Object value = parser.readValue(0);
            parser.peekPastSpace();
            return parser.index == parser.text.length() ? value : null;
        } catch (ControlFlowException | StackOverflowError gaveUp) {
            return null;
        }
    }

    /** Past the end it is a character that JSON never allows. */
    private char at(int position) {
        return position < text.length() ? text.charAt(position) : 0;
    }

    private char peekPastSpace() {
        char unit = at(index);
        while (unit <= ' ' && (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t')) {
            unit = at(++index);
        }
        return unit;
    }

    private boolean take(char wanted) {
        boolean isThere = peekPastSpace() == wanted;
        index += isThere ? 1 : 0;
        return isThere;
    }

    private static void require(boolean isValid) {
        if (!isValid) {
            throw new ControlFlowException();
        }
    }

    private Object readValue(int depth) {
        return switch (peekPastSpace()) {
            case '"' -> readString(false);
            case '{' -> readObject(depth + 1);
            case '[' -> readArray(depth + 1);
            case 't' -> readWord("true", true);
            case 'f' -> readWord("false", false);
            case 'n' -> readWord("null", Null.instance);
            default -> readNumber();
        };
    }

    private Object readWord(String word, Object value) {
        require(text.startsWith(word, index));
        index += word.length();
        return value;
    }

    private Object readObject(int depth) {
        require(depth <= MAX_DEPTH);
        index++;
        int mark = parts.mark();
        if (!take('}')) {
            do {
                require(peekPastSpace() == '"');
                parts.add(readString(true));
                require(take(':'));
                parts.add(readValue(depth));
            } while (take(','));
            require(take('}'));
        }
        return parts.closeObject(JSOrdinary.create(js.getContext(), js), mark);
    }

    private Object readArray(int depth) {
        require(depth <= MAX_DEPTH);
        index++;
        int mark = parts.mark();
        if (!take(']')) {
            do {
                parts.add(readValue(depth));
            } while (take(','));
            require(take(']'));
        }
        return parts.closeArray(js, mark);
    }

    private TruffleString readString(boolean isKey) {
        int start = index + 1;
        int end = endOfPlainText(start);
        if (at(end) != '"') {
            return readEscaped(start, end);
        }
        index = end + 1;
        return isKey ? code.keyNames.of(text, start, end) : slice(start, end);
    }

    /** A copy, so that a value which the script keeps does not keep the whole text. */
    private TruffleString slice(int start, int end) {
        return TruffleString.fromJavaStringUncached(text, start, end - start, TruffleString.Encoding.UTF_16, true);
    }

    private int endOfPlainText(int start) {
        for (int end = start; end < text.length(); end++) {
            char unit = text.charAt(end);
            if (unit == '"' || unit == '\\' || unit < ' ') {
                return end;
            }
        }
        throw new ControlFlowException();
    }

    private TruffleString readEscaped(int start, int firstEscape) {
        StringBuilder value = new StringBuilder(firstEscape - start + 32).append(text, start, firstEscape);
        int end = firstEscape;
        while (at(end) == '\\') {
            int next = end + 2;
            if (at(end + 1) == 'u') {
                int unit = 0;
                for (; next < end + 6; next++) {
                    int digit = JSRuntime.valueInHex(at(next));
                    require(digit >= 0);
                    unit = unit << 4 | digit;
                }
                value.append((char) unit);
            } else {
                int escape = ESCAPES.indexOf(at(end + 1));
                require(escape >= 0);
                value.append(ESCAPED.charAt(escape));
            }
            end = endOfPlainText(next);
            value.append(text, next, end);
        }
        require(at(end) == '"');
        index = end + 1;
        return Strings.fromJavaString(value.toString());
    }

    private Object readNumber() {
        int start = index;
        boolean isNegative = take('-');
        int first = index;
        long digits = readDigits(0);
        int wholeCount = index - first;
        require(wholeCount == 1 || at(first) != '0');
        int decimals = 0;
        if (at(index) == '.') {
            int point = ++index;
            digits = readDigits(digits);
            decimals = index - point;
        }
        boolean hasExponent = at(index) == 'e' || at(index) == 'E';
        if (hasExponent) {
            index += at(index + 1) == '+' || at(index + 1) == '-' ? 2 : 1;
            readDigits(0);
        }
        if (hasExponent || wholeCount + decimals > EXACT_DIGITS) {
            try {
                return Strings.parseDouble(slice(start, index));
            } catch (TruffleString.NumberFormatException refused) {
                throw new ControlFlowException();
            }
        }
        if (decimals == 0 && digits <= Integer.MAX_VALUE && (digits != 0 || !isNegative)) {
            return (int) (isNegative ? -digits : digits);
        }
        double size = digits / POWERS_OF_TEN[decimals];
        return isNegative ? -size : size;
    }

    /** Appends one or more digits to a number, which may overflow. */
    private long readDigits(long before) {
        long number = before;
        int end = index;
        for (char unit = at(end); unit >= '0' && unit <= '9'; unit = at(++end)) {
            number = number * 10 + (unit - '0');
        }
        require(end > index);
        index = end;
        return number;
    }
}
