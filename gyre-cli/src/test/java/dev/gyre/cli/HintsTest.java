package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.RuntimeBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program that fails by a common mistake is told what to do next. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HintsTest {
    @TempDir
    Path folder;

    private String run(RuntimeBuilder builder, String file, String code) throws IOException {
        Files.writeString(folder.resolve("addon.node"), "");
        if (!code.isEmpty()) {
            Files.writeString(folder.resolve(file), code);
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (JsRuntime runtime = builder.directory(folder)
                .stdio(InputStream.nullInputStream(), printed, printed)
                .runFile(file)) {
            runtime.exited().join();
        }
        return printed.toString(UTF_8);
    }

    private String run(String file, String code) throws IOException {
        return run(ThisProcess.runtimeBuilder(List.of(file)), file, code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            none.js | ``                                   | Check the path
            .       | ``                                   | A folder runs only if
            a.js    | require('@scope/left-pad/x')         | "npm install @scope/left-pad"
            a.mjs   | import 'left-pad'                    | "npm install left-pad"
            a.mjs   | import './util'                      | the file's whole name
            a.ts    | enum A { x }                         | --experimental-transform-types
            a.js    | const a: number = 1                  | end the name of the file in .ts
            a.js    | const a = <b />                      | JSX only in
            a.tsx   | const a: object = <b />              | JSX only in
            a.html  | <!doctype html>                      | This file is a page. Put --browser
            a.js    | document.title                       | Only a page has document. Put --browser
            a.js    | describe('a', () => {})              | Import describe from 'node:test'
            a.js    | require('http2').createServer()      | Use node:http
            a.js    | require('dgram').createSocket()      | no UDP
            a.js    | require('cluster').fork()            | --loops
            a.js    | require('node:sqlite')               | docs/compatibility.md
            a.js    | require('./addon.node')              | cannot load native add-ons
            a.js    | require('./build/unbuilt.node')      | cannot load native add-ons
            a.js    | throw new Error('Could not locate the bindings file.')            | cannot load native add-ons
            a.js    | try { require('./addon.node') } catch { throw new Error('gone') } | addon.node, which may be why
            a.js    | try { require('./addon.node') } catch { process.exit(1) }         | addon.node, which may be why
            a.js    | process.dlopen({}, '@unrs/resolver.node') | jest@29
            a.js    | try { process.dlopen({}, 'x.node') } catch { process.exitCode = 1 } | x.node, which may be why
            """)
    void aHintFollowsTheError(String file, String code, String hint) throws IOException {
        assertThat(run(file, code)).containsSubsequence("\nHint: ", hint);
    }

    @Test
    void aFailedTestHasOneToo() throws IOException {
        assertThat(run("a.js", "require('node:test')('a', () => document.title)"))
                .contains("Hint: Only a page has");
    }

    @Test
    void otherEndsHaveNone() throws IOException {
        assertThat(run("a.js", "try { require('./addon.node') } catch {}")).isEmpty();
        assertThat(run("b.js", "throw null")).doesNotContain("Hint");
        assertThat(run("c.js", "require('./none.js')")).contains("Cannot find").doesNotContain("Hint");
        assertThat(run("d.js", "try { document } catch (error) { console.log(error.message) }"))
                .isEqualTo("document is not defined\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            require('fs').readFileSync('../other')   | allowRead
            require('fs').writeFileSync('out', '')   | allowWrite
            require('net').createServer().listen(0, '127.0.0.1') | allowNetwork
            require('child_process').execSync('true') | allowChildProcesses
            process.on('SIGHUP', () => {})           | allowSignals
            """)
    void aRefusalNamesItsGrant(String code, String grant) throws IOException {
        assertThat(run(JsRuntime.builder().allowRead(folder), "a.js", code)).contains("RuntimeBuilder." + grant);
    }
}
