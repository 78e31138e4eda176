package example;

import dev.gyre.js.JsRuntime;

/** Calls a script that is packed with the program. */
public final class Embed {
    private Embed() {}

    public static void main(String[] args) {
        try (JsRuntime js = JsRuntime.builder()
                .classPath("app", Embed.class.getClassLoader())
                .allowNetwork("127.0.0.1")
                .start()) {
            System.out.println(
                    js.load("./greet.mjs").call("greet", String.class, "Ada").join());
        }
    }
}
