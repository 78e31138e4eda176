package dev.gyre.cli;

import dev.gyre.js.JsRuntime;
import dev.gyre.js.host.Settings;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;

public final class Main {
    private Main() {}

    public static void main(String[] args) {
        List<String> rest = List.of(args).subList(1, args.length);
        JsRuntime.Builder builder = JsRuntime.builder()
                .environment(System.getenv())
                .commandLine("gyre", rest)
                .stdio(new Settings.Stdio(
                        System.in,
                        new FileOutputStream(FileDescriptor.out),
                        new FileOutputStream(FileDescriptor.err),
                        List.of()));
        JsRuntime runtime = rest.get(0).equals("-e") ? builder.runSource(rest.get(1)) : builder.runFile(rest.get(0));
        System.exit(runtime.exited().join());
    }
}
