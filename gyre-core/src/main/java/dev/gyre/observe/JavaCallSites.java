package dev.gyre.observe;

import java.security.CodeSource;
import java.util.List;
import java.util.Objects;

final class JavaCallSites {
    private JavaCallSites() {}

    static List<CallSite> capture(int limit) {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.filter(frame -> isUsers(frame.getDeclaringClass()))
                        .limit(limit)
                        .map(frame -> new CallSite(
                                frame.getClassName() + "." + frame.getMethodName(),
                                Objects.toString(frame.getFileName(), "unknown"),
                                frame.getLineNumber()))
                        .toList());
    }

    private static boolean isUsers(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        // A repackaged jar holds the user's classes too, so the code source alone does not tell.
        boolean isLoops = type.getName().startsWith("dev.gyre.")
                && Objects.equals(
                        source, JavaCallSites.class.getProtectionDomain().getCodeSource());
        return type.getClassLoader() != null && !isLoops;
    }
}
