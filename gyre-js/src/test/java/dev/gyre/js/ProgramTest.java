package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How whole programs end. The expected values are Node 24's. */
class ProgramTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0  |         | 1
            4  |         | process.exitCode = 4
            5  | 5       | process.on('exit', console.log); try { process.exit(5) } finally { console.log('no') }
            1  | 1       | process.on('exit', console.log); process.exitCode = 9; throw 1
            6  |         | process.on('exit', () => process.exitCode = 6); throw 1
            7  |         | process.on('exit', console.log); process.on('uncaughtException', () => { throw 2 }); throw 1
            1  |         | Promise.reject(1); setTimeout(() => console.log('no'))
            13 |         | await new Promise(() => {})
            0  | 2 1     | let n = 2; process.on('beforeExit', () => n && setImmediate(console.log, n--))
            0  | a�      | console.log('a' + String.fromCharCode(0xd800))
            0  | job     | process.on('exit', () => { process.nextTick(console.log, 'no'); queueMicrotask(() => console.log('job')) })
            0  | a c b   | process.on('uncaughtException', (e) => console.log(e)); setImmediate(() => { process.nextTick(console.log, 'b'); throw 'a' }); setImmediate(console.log, 'c')
            0  | a c b   | process.on('uncaughtException', (e) => console.log(e)).once('beforeExit', () => { setTimeout(console.log, 1, 'c'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3); process.nextTick(() => { throw 'a' }); process.nextTick(console.log, 'b') })
            0  | a c b   | process.on('uncaughtException', (e) => console.log(e)).once('beforeExit', () => { setTimeout(console.log, 1, 'c'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3); process.nextTick(console.log, 'b'); throw 'a' })
            0  | a b c d | process.on('uncaughtException', (e) => console.log(e)).once('beforeExit', () => { clearTimeout(setTimeout(() => {}, 1)); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3); setImmediate(console.log, 'd'); process.nextTick(() => { throw 'b' }); process.nextTick(console.log, 'c'); throw 'a' })
            0  | a b     | process.on('uncaughtException', (e) => console.log(e)); queueMicrotask(() => { throw 'a' }); Promise.resolve('b').then(console.log)
            0  | a late  | const p = Promise.reject('a'); process.on('unhandledRejection', (r) => console.log(r)).on('rejectionHandled', () => console.log('late')); setImmediate(() => p.catch(() => {}))
            0  | RangeError | process.on('uncaughtException', (e) => console.log(e.name)); setTimeout(function f() { f() })
            0  | RangeError | Promise.resolve().then(function f() { f() }).catch((e) => console.log(e.name))
            0  | RangeError | (async () => { await 0; (function f() { f() })() })().catch((e) => console.log(e.name))
            """)
    void endsAsNodeDoes(int status, String lines, String source) {
        ScriptRun run = ScriptRun.ofSource(folder, source);
        assertThat(run.status()).as(run.err()).isEqualTo(status);
        assertThat(run.out().strip().replace('\n', ' ')).isEqualTo(lines == null ? "" : lines);
    }

    @Test
    void anUncaughtErrorShowsItsLineAndItsAsyncCallers() throws IOException {
        ScriptRun run = runFile("app.mjs", """
                async function inner() {
                  await null;
                  throw new TypeError('boom');
                }
                async function outer() {
                  await inner().then((value) => value);
                }
                await outer();
                """);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .containsSubsequence(
                        "app.mjs:3\n",
                        "throw new TypeError('boom');",
                        "^",
                        "TypeError: boom",
                        "at inner",
                        "at async outer",
                        "app.mjs:6")
                .doesNotContain(".java");
    }

    @Test
    void aThrownValueThatIsNoErrorStillShowsItsLine() throws IOException {
        assertThat(runFile("app.cjs", "\nsetTimeout(() => {\n  throw 'text';\n});\n")
                        .err())
                .containsSubsequence("app.cjs:3\n", "text");
    }

    @Test
    void aSyntaxErrorShowsItsLine() throws IOException {
        ScriptRun run = runFile("app.js", "const a = 1;\nconst b = ;\n");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsSubsequence("app.js:2\n", "const b = ;", "SyntaxError");
    }

    @Test
    void aMissingFileIsNamed() {
        ScriptRun run = ScriptRun.ofFile(folder, folder.resolve("nothing.js"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("Cannot find module", "nothing.js").doesNotContain(".java");
    }

    private ScriptRun runFile(String name, String source) throws IOException {
        return ScriptRun.ofFile(folder, Files.writeString(folder.resolve(name), source));
    }
}
