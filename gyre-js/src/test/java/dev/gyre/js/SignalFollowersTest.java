package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A long-lived signal lets go of the signals that follow it, except those that somebody listens to. */
class SignalFollowersTest {
    /** A line on standard error collects garbage. {@code follow} makes a follower, and {@code change} tells them all. */
    private static final String SCRIPT = """
            const heard = [];
            const listener = () => heard.push('listener');
            const followers = Array.from({ length: 100 }, (_, index) => {
              const follower = follow();
              if (index % 2) {
                follower.addEventListener(type, listener);
                follower.removeEventListener(type, listener);
              }
              return new WeakRef(follower);
            });
            (() => follow().addEventListener(type, listener))();
            let rounds = 0;
            setTimeout(function check() {
              console.error('collect');
              const kept = followers.filter((follower) => follower.deref()).length;
              if (kept > 0 && ++rounds < 5) return void setTimeout(check);
              change();
              console.log(kept, heard.join());
            });
            """;

    private static final String ABORT = """
            const source = new AbortController();
            const [type, follow, change] = ['abort', () => AbortSignal.any([source.signal]), () => source.abort()];
            """;

    private static final String PRIORITY = """
            const source = new TaskController();
            const follow = () => TaskSignal.any([], { priority: source.signal });
            const [type, change] = ['prioritychange', () => source.setPriority('background')];
            """;

    @TempDir
    Path scratch;

    @Test
    void inNode() throws IOException {
        assertThat(run(ABORT, RuntimeBuilder::runFile)).isEqualTo("0 listener\n");
    }

    @Test
    void inAPage() throws IOException {
        assertThat(run(ABORT, (builder, file) -> builder.runPage(file, List.of())))
                .isEqualTo("0 listener\n");
    }

    @Test
    void thoseThatFollowAPriority() throws IOException {
        assertThat(run(PRIORITY, (builder, file) -> builder.runPage(file, List.of())))
                .isEqualTo("0 listener\n");
    }

    private String run(String setUp, BiFunction<RuntimeBuilder, String, JsRuntime> start) throws IOException {
        Path file = Files.writeString(scratch.resolve("main.js"), setUp + SCRIPT);
        return CollectingRun.outputOf(builder -> start.apply(builder, file.toString()));
    }
}
