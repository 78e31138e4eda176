package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class NodeCommandTest {
    @TempDir
    Path folder;

    private static RunOptions parse(String... words) {
        RunCommand command = new RunCommand();
        new CommandLine(command).setStopAtPositional(true).parseArgs(words);
        return command.run;
    }

    @Test
    void nodesOptionsMixWithGyresAndEndAtTheScript() {
        RunOptions run = parse("-r", "a", "--seed", "7", "--conditions=b", "--virtual-time", "app.js", "-r", "c");
        assertThat(run.node.written().execArgv()).containsExactly("-r", "a", "--conditions=b");
        assertThat(run.arguments).containsExactly("app.js", "-r", "c");
    }

    @Test
    void aLaterEnvFileWinsButNotOverTheProcess() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "A=1\nB=1\nC=1\nNODE_OPTIONS=--title=shop");
        Path second = Files.writeString(folder.resolve("second"), "B=\"2\\n\" # two");
        NodeArguments.Start start = parse("--env-file=" + first, "--env-file-if-exists", second.toString(), "app.js")
                .node
                .start(Map.of("C", "own"));
        assertThat(start.environment()).containsAllEntriesOf(Map.of("A", "1", "B", "2\n", "C", "own"));
        assertThat(start.options().last("--title")).isEqualTo("shop");
    }

    @Test
    void refusesByName() {
        assertThatThrownBy(() -> parse("--jitless", "app.js")).hasMessageContaining("--jitless");
        assertThatThrownBy(() -> parse("--env-file=absent", "app.js").builder())
                .hasMessageStartingWith("absent: not found");
        assertThatThrownBy(() -> parse("--browser", "-r", "a", "app.js").builder())
                .hasMessageContaining("--require");
        assertThatThrownBy(() -> parse("app.js").node.start(Map.of("NODE_OPTIONS", "--jitless")))
                .hasMessage("Gyre does not support --jitless in NODE_OPTIONS.");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aForkHasItsParentsOptionsAndDiesOfASignal() throws Exception {
        List<String> node = Command.gyre("node");
        Path executable = Files.writeString(
                folder.resolve("node"), "#!/bin/sh\nexec '" + String.join("' '", node) + "' \"$@\"\n");
        assertThat(executable.toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve("first.cjs"), "globalThis.preloaded = true;");
        Files.writeString(folder.resolve("child.cjs"), """
                new (require('net').Socket)({ fd: 4 }).on('data', (piped) => process.once('message', (asked) => {
                  process.send([asked + piped, preloaded, process.execArgv, process.argv[2], process.env.NODE_CHANNEL_FD]);
                }));
                """);
        String parent = """
                const child = child_process.fork('child.cjs', ['a b'], { execPath: './node', stdio: [0, 1, 2, 'ipc', 'pipe'] });
                child.stdio[4].write('!');
                child.on('message', (answer) => { console.log(JSON.stringify(answer)); child.kill(); });
                child.on('exit', console.log).send('hello');
                """;
        Command run = Command.run(folder, Map.of(), "", Command.gyre("run", "-r", "./first.cjs", "-e", parent));
        assertThat(run.out())
                .as(run.err())
                .isEqualTo("[\"hello!\",true,[\"-r\",\"./first.cjs\"],\"a b\",null]\nnull SIGTERM\n");
    }
}
