package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.js.internal.node.test.TestListener.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Test files under {@code gyre test --browser}. */
class PageTestsTest {
    @TempDir
    Path folder;

    private boolean passes(String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "import test from 'node:test';\n" + text);
        TestFileRun.Plan plan = new TestFileRun.Plan(Choice.ALL, true, UnaryOperator.identity(), Duration.ZERO);
        return new TestFileRun(file, plan, event -> {}).run();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import 'absent'; test('unreached', () => {});",
                "test('unparsed', () => {);",
                "throw new Error('early');",
                "Promise.reject(new Error('early'));"
            })
    void aFileThatBreaksBeforeItsFirstTestFails(String text) throws IOException {
        assertThat(passes("a.test.mjs", text)).isFalse();
    }

    @Test
    void anErrorThatThePageCancelsIsNoFailure() throws IOException {
        assertThat(passes("a.test.mjs", """
                        onerror = () => true;
                        onunhandledrejection = (event) => event.preventDefault();
                        Promise.reject(new Error('heard'));
                        throw new Error('heard');
                        """)).isTrue();
    }

    @Test
    void aPackageThatTakesTheEnvironmentForGrantedGetsOne() throws IOException {
        Path packages = Files.createDirectory(folder.resolve("node_modules"));
        Files.writeString(packages.resolve("sure.js"), "exports.flag = process.env.FLAG ?? 'unset';");
        Files.writeString(packages.resolve("wary.js"), "exports.node = typeof process === 'object' && !process.env.X;");
        assertThat(passes("a.test.mjs", """
                        import assert from 'node:assert/strict';
                        import { flag } from './node_modules/sure.js';
                        import { node } from './node_modules/wary.js';
                        test('loads', () => assert.deepEqual([flag, node], ['unset', false]));
                        """)).isTrue();
    }

    @Test
    void aComponentHasDecoratorsAndImportsImages() throws IOException {
        Files.writeString(folder.resolve("logo.svg"), "<svg/>");
        assertThat(passes("a.test.ts", """
                        import assert from 'node:assert/strict';
                        import logo from './logo.svg';
                        const seen: string[] = [];
                        const note = (value: unknown, { kind, name }: DecoratorContext) => void seen.push(`${kind} ${name}`);
                        @note
                        export class Logo {
                          @note accessor address = logo;
                        }
                        test('loads', () => assert.deepEqual([...seen, new Logo().address], ['accessor address', 'class Logo', '/logo.svg']));
                        """)).isTrue();
    }
}
