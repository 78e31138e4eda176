package dev.gyre.model;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class OrderModelTest {
    @Property(tries = 3000, seed = "24")
    void theLoopRunsAnyProgramAsTheRulesSay(@ForAll long seed, @ForAll @IntRange(min = 1, max = 400) int actions) {
        assertThat(RandomProgram.run(new RealLoop(), seed, actions))
                .isEqualTo(RandomProgram.run(new ReferenceLoop(), seed, actions));
    }
}
