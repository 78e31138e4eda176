package dev.gyre.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacktrackingTest {
    private static final long ENOUGH = 100_000_000;

    /** Each takes Node 24 hundreds of milliseconds, or far more. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/^(\\w+\\s?)*$/.test('a'.repeat(30) + '!')",
                "/^(a|aa)+$/.exec('a'.repeat(45) + '!')",
                "('ab '.repeat(5) + 'a'.repeat(30) + '!').match(/\\b(\\w+)+;/)",
                "/^(\\w+\\s?)*$/m.test('?\\n' + 'a'.repeat(30) + '!')",
                "/^(\\w{1,4}\\s?)+$/.test('a'.repeat(35) + '!')",
                "/^(\\p{Emoji}+)+$/u.test('\\u{1F600}'.repeat(30) + '!')",
                "/^([A-Z]+)*$/i.test('a'.repeat(30) + '!')",
                "(' '.repeat(15000) + 'x').replace(/\\s+$/, '')"
            })
    void aPatternThatHangsNodeTakesTooManySteps(String match) {
        assertThat(stepsOfFailures(match)).containsExactly(ENOUGH);
    }

    /** Each takes Node 24 under five milliseconds. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/^(\\w+\\s)*\\w*$/.test('word '.repeat(5000) + '!')",
                "/^\"(?:[^\"\\\\]|\\\\.)*\"/.test('\"' + 'a\\\\n'.repeat(5000))",
                "/^(\\d{1,3}\\.?){4}$/.test('1'.repeat(5000))",
                "/^(\\w+\\b\\s?)*$/.test('a'.repeat(300) + '!')",
                "/^(?:\\w+(?!\\w)\\s?)*$/.test('a'.repeat(300) + '!')",
                "/^(a?)*$/.test('a'.repeat(300) + '!')",
                "/\\s+$/y.test(' '.repeat(15000) + 'x')",
                "/\\s+$/.test('word '.repeat(15000) + 'x')"
            })
    void aPatternWithOneWayThroughTakesFew(String match) {
        assertThat(stepsOfFailures(match)).singleElement().matches(steps -> steps < ENOUGH / 100);
    }

    @Test
    void eachFurtherCharacterDoublesTheStepsOfARepeatInARepeat() {
        List<Long> steps = stepsOfFailures("[16, 17, 18].map((count) => /^(a+)+$/.test('a'.repeat(count) + '!'))");
        // One try at the first character, and then two for each way of having come so far.
        assertThat(steps).containsExactly((1L << 17) - 1, (1L << 18) - 1, (1L << 19) - 1);
    }

    @Test
    void aMatchThatSucceedsIsNotCounted() {
        assertThat(stepsOfFailures("/^(\\w+\\s?)*$/.test('a'.repeat(300))")).isEmpty();
    }

    private static List<Long> stepsOfFailures(String expression) {
        List<Long> steps = new ArrayList<>();
        EventLoop.builder().run(loop -> {
            Realm realm = new Realm(loop, false, new NoRejections(), () -> Js.NULL);
            new RealmProbe(realm).watch(new ScriptProbe.Watcher() {
                @Override
                public void matchFailed(ScriptProbe.FailedMatch match) {
                    steps.add(match.backtrackingSteps(ENOUGH));
                }
            });
            realm.call(realm.evaluateBuiltin("node:internal/" + expression.hashCode(), () -> "() => " + expression));
            realm.close();
        });
        return steps;
    }
}
