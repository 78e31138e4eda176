package dev.gyre.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.api.strings.TruffleString;
import dev.gyre.EventLoop;
import org.junit.jupiter.api.Test;

class QuickJsonTest {
    @Test
    void aStringDoesNotKeepTheTextThatItCameFrom() {
        // Beyond Latin-1, the engine shows a string's own array and not a widened copy.
        String script = "JSON.parse(`[\"\\u20ac1\", \"${'x'.repeat(10000)}\"]`)[0]";
        EventLoop.builder().run(loop -> {
            Realm realm = new Realm(loop, false, new NoRejections(), () -> Js.NULL);
            Originals.keep(realm);
            TruffleString price = (TruffleString) realm.evaluateBuiltin("price", () -> script);
            realm.close();
            assertThat(price.getInternalByteArrayUncached(TruffleString.Encoding.UTF_16)
                            .getArray())
                    .hasSize(4);
        });
    }
}
