package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.js.JsModule;
import dev.gyre.js.JsRuntime;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unbundled npm packages, laid out in a jar as npm would on a disk, in a runtime that may read no file. */
class PackagesInAJarTest {
    private static final String PAGE = """
            import { createElement } from 'react';
            import { renderToReadableStream } from 'react-dom/server';
            import { marked } from 'marked';
            import { title } from './parts/title.mjs';

            export async function render(markdown) {
              const body = createElement('div', { dangerouslySetInnerHTML: { __html: marked(markdown) } });
              return new Response(await renderToReadableStream(createElement('main', { title }, body))).text();
            }
            export const peek = () => import('../secret.json', { with: { type: 'json' } });
            """;

    @Test
    void reactAndAnEsModulePackageLoadFromAJar(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("my app é.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            copyPackage("react", "19.3.0", out);
            copyPackage("react-dom", "19.3.0", out);
            copyPackage("marked", "18.1.3", out);
            put("app/page.mjs", PAGE.getBytes(UTF_8), out);
            put("app/parts/title.mjs", "export const title = 'Notes';".getBytes(UTF_8), out);
            put("secret.json", "1".getBytes(UTF_8), out);
        }

        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
                JsRuntime runtime = JsRuntime.builder()
                        .classPath("app", loader)
                        .environment(Map.of("NODE_ENV", "production"))
                        .start()) {
            JsModule page = runtime.load("./page.mjs");
            assertThat(page.call("render", String.class, "*hi*").join())
                    .isEqualTo("<main title=\"Notes\"><div><p><em>hi</em></p>\n</div></main>");
            assertThatThrownBy(page.call("peek", Object.class)::join).hasMessageContaining("Cannot find module");
        }
    }

    private static void copyPackage(String name, String version, JarOutputStream out) throws IOException {
        String prefix = "META-INF/resources/webjars/" + name + "/" + version + "/";
        JarURLConnection webJar = (JarURLConnection)
                ClassLoader.getSystemResource(prefix + "package.json").openConnection();
        webJar.setUseCaches(false);
        try (JarFile source = webJar.getJarFile()) {
            for (JarEntry entry : Collections.list(source.entries())) {
                if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
                    String path =
                            "app/node_modules/" + name + "/" + entry.getName().substring(prefix.length());
                    put(path, source.getInputStream(entry).readAllBytes(), out);
                }
            }
        }
    }

    private static void put(String path, byte[] content, JarOutputStream out) throws IOException {
        out.putNextEntry(new JarEntry(path));
        out.write(content);
    }
}
