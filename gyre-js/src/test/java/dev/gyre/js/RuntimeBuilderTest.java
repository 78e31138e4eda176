package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class RuntimeBuilderTest extends Embedded {
    @Test
    void aLoopThatCannotBeBuiltFailsTheStartInsteadOfHangingIt() {
        assertThatThrownBy(() -> start(builder().loop(settings -> settings.policy(null))))
                .hasRootCauseInstanceOf(NullPointerException.class);
    }

    @Test
    void aDeadlineMayBeLongerThanNanosecondsCanCount() {
        JsRuntime runtime = start(builder().deadline(ChronoUnit.FOREVER.getDuration()));
        assertThat(runtime.evaluate("6 * 7", Integer.class).join()).isEqualTo(42);
    }

    @Test
    void timesThatNoCallCouldMeetAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().deadline(Duration.ZERO))
                .withMessageContaining("deadline");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().grace(Duration.ofSeconds(-1)))
                .withMessageContaining("grace");
    }
}
