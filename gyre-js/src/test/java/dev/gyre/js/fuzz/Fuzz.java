package dev.gyre.js.fuzz;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Jazzer's entry point. A target throws if a parser fails in a way that it does not promise, or contradicts itself. */
public final class Fuzz {
    interface Target {
        void check(byte[] input) throws Exception;
    }

    private static final Map<String, Target> IN_JAVA = Map.of(
            "http", WireTargets::http,
            "compression", WireTargets::compression,
            "dns", WireTargets::dns,
            "pem", WireTargets::pem,
            "network-grant", WireTargets::networkGrant,
            "trace", ToolTargets::trace,
            "schedule", ToolTargets::schedule);

    private static final Map<String, Integer> RUNS = new TreeMap<>();
    private static List<String> names;
    private static ScriptTargets scripts;

    private Fuzz() {}

    static Target named(String name, ScriptTargets scripts) {
        return IN_JAVA.getOrDefault(name, input -> scripts.check(name, input));
    }

    /** Takes a scratch folder, and the names of targets. */
    public static void fuzzerInitialize(String[] arguments) {
        scripts = new ScriptTargets(Path.of(arguments[0]));
        names = List.of(arguments).subList(1, arguments.length);
    }

    /** The first byte is the place of a target among those named. */
    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (input.length > 0 && input[0] >= 0 && input[0] < names.size()) {
            RUNS.merge(names.get(input[0]), 1, Integer::sum);
            named(names.get(input[0]), scripts).check(Arrays.copyOfRange(input, 1, input.length));
        }
    }

    public static void fuzzerTearDown() {
        System.out.println("Inputs: " + RUNS);
        scripts.close();
    }
}
