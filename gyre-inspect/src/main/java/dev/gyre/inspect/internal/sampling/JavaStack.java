package dev.gyre.inspect.internal.sampling;

import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.CallSites;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a thread's Java frames say.
 *
 * @param users the user's Java frames that are further in than any script
 * @param waitsIn the JDK's method in which the thread waits, as the user's code called it, or null if it is computing
 */
record JavaStack(
        List<CallSite> users,
        boolean isPreparing,
        boolean isDoctors,
        boolean isInBuiltin,
        @Nullable String waitsIn) {
    private static final String STACK_WALKER = "dev.gyre.inspect.doctor.Origins";
    private static final List<String> BLOCKING_NATIVES =
            List.of("sun.nio.", "java.io.", "java.net.", "dev.gyre.io.internal.process.Libc");

    static JavaStack of(Thread thread, @Nullable ScriptProbe script) {
        Thread.State state = thread.getState();
        StackTraceElement[] frames = thread.getStackTrace();
        boolean isPreparing = false;
        boolean isDoctors = false;
        int scriptDepth = frames.length;
        for (int depth = 0; depth < frames.length; depth++) {
            String name = frames[depth].getClassName();
            isPreparing |= isLoading(frames[depth]) || (script != null && script.isPreparing(frames[depth]));
            isDoctors |= name.equals(STACK_WALKER) || (script != null && script.isWatching(frames[depth]));
            if (depth < scriptDepth && script != null && script.isEngine(frames[depth])) {
                scriptDepth = depth;
            }
        }
        List<CallSite> users = CallSites.of(Arrays.copyOf(frames, scriptDepth));
        boolean waits = frames.length > 0 && (state != Thread.State.RUNNABLE || isBlockingNative(frames[0]));
        return new JavaStack(
                users,
                isPreparing,
                isDoctors,
                script != null && script.isInBuiltin(frames),
                waits ? entryOf(frames) : null);
    }

    private static boolean isLoading(StackTraceElement frame) {
        String method = frame.getMethodName();
        return method.equals("<clinit>")
                || method.equals("loadClass")
                || method.equals("forName0")
                || frame.getClassName().equals("java.lang.invoke.MethodHandleNatives");
    }

    private static boolean isBlockingNative(StackTraceElement top) {
        return top.isNativeMethod() && BLOCKING_NATIVES.stream().anyMatch(top.getClassName()::startsWith);
    }

    private static String entryOf(StackTraceElement[] frames) {
        int depth = 0;
        while (depth + 1 < frames.length && isJdks(frames[depth + 1])) {
            depth++;
        }
        String name = frames[depth].getClassName();
        return name.substring(name.lastIndexOf('.') + 1) + "." + frames[depth].getMethodName();
    }

    private static boolean isJdks(StackTraceElement frame) {
        String name = frame.getClassName();
        return name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
    }
}
