package dev.gyre.js.node.net;

import dev.gyre.js.engine.ScriptError;
import io.netty.handler.ssl.CipherSuiteConverter;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** OpenSSL's names and lists of cipher suites, over those that the JDK enables. */
final class Ciphers {
    private static final Set<String> EVERYTHING = Set.of("ALL", "DEFAULT", "HIGH");

    private Ciphers() {}

    static String openSslName(String suite) {
        return isTls13(suite) ? suite : Objects.requireNonNullElse(CipherSuiteConverter.toOpenSsl(suite, false), suite);
    }

    /** A list can narrow and order what the JDK enables, never widen it. TLS 1.3's suites stay unless it names some. */
    static List<String> select(String list, List<String> enabled) {
        Set<String> chosen = new LinkedHashSet<>();
        Set<String> banned = new LinkedHashSet<>();
        for (String rule : list.split("[:, ]+", -1)) {
            String pattern = rule.replaceFirst("^[!+-]", "").replaceFirst("@.*", "");
            List<String> matching =
                    enabled.stream().filter(suite -> matches(pattern, suite)).toList();
            if (rule.startsWith("!")) {
                banned.addAll(matching);
            } else if (rule.startsWith("-")) {
                matching.forEach(chosen::remove);
            } else if (!rule.startsWith("+")) {
                chosen.addAll(matching);
            }
        }
        chosen.removeAll(banned);
        if (chosen.isEmpty()) {
            throw ScriptError.of("ERR_SSL_NO_CIPHER_MATCH", "No cipher suite of this JDK matches " + list);
        }
        if (chosen.stream().noneMatch(Ciphers::isTls13)) {
            enabled.stream()
                    .filter(suite -> isTls13(suite) && !banned.contains(suite))
                    .forEach(chosen::add);
        }
        return List.copyOf(chosen);
    }

    private static boolean matches(String pattern, String suite) {
        String name = openSslName(suite);
        if (pattern.equals(name) || isTls13(suite)) {
            return pattern.equals(name);
        }
        String words = "-" + name + "-" + (name.contains("GCM") ? "AESGCM-" : "") + (name.contains("AES") ? "AES-" : "")
                + (name.startsWith("ECDHE") ? "EECDH-ECDH-" : "");
        return EVERYTHING.contains(pattern)
                || (!pattern.contains("-")
                        && Arrays.stream(pattern.split("\\+", -1)).allMatch(word -> words.contains("-" + word + "-")));
    }

    private static boolean isTls13(String suite) {
        return !suite.contains("_WITH_") && !suite.endsWith("_SCSV");
    }
}
