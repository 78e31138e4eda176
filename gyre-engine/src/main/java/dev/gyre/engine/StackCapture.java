package dev.gyre.engine;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.FrameInstanceVisitor;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode.PromiseReactionJobRootNode;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives an error the frames that the engine would, at less cost. The engine also records Java's whole stack, which no
 * script sees. And the JVM takes microseconds to show each frame, so this walk stops at a call that the last one met:
 * while a call lasts, nothing under it changes. A call is known by its array of arguments.
 */
final class StackCapture {
    /** Bounds the search for a known call. */
    private static final int MAX_KNOWN = 48;

    private static final FrameDescriptor NO_VARIABLES = new FrameDescriptor();

    // The private members of Truffle and GraalJS that this class needs.
    private static final MethodHandle NEW_TRACE;
    private static final MethodHandle HOLDER_OF;
    private static final MethodHandle SET_TRACE;
    private static final MethodHandle SET_LIMIT;
    private static final MethodHandle READ_TRACE;

    static {
        try {
            var truffle = MethodHandles.privateLookupIn(TruffleStackTrace.class, MethodHandles.lookup());
            var js = MethodHandles.privateLookupIn(GraalJSException.class, MethodHandles.lookup());
            Class<?> holder = truffle.findClass(TruffleStackTrace.class.getName() + "$LazyStackTrace");
            NEW_TRACE = truffle.findConstructor(
                    TruffleStackTrace.class, MethodType.methodType(void.class, List.class, int.class));
            HOLDER_OF = truffle.findStatic(
                    TruffleStackTrace.class,
                    "getOrCreateLazyStackTrace",
                    MethodType.methodType(holder, Throwable.class));
            SET_TRACE = truffle.findSetter(holder, "stackTrace", TruffleStackTrace.class);
            SET_LIMIT = js.findSetter(GraalJSException.class, "stackTraceLimit", int.class);
            READ_TRACE = js.findVirtual(
                    GraalJSException.class,
                    "getJSStackTrace",
                    MethodType.methodType(
                            GraalJSException.JSStackTraceElement[].class, JSDynamicObject.class, boolean.class));
        } catch (ReflectiveOperationException error) {
            throw new LinkageError("Gyre needs GraalJS and Truffle " + Internals.VERSION + " on the class path", error);
        }
    }

    /**
     * @param function null unless it is a script's or a built-in function, and then so are the arguments
     * @param counts whether the engine counts it towards the limit
     */
    private record Call(
            TruffleStackTraceElement element,
            @Nullable JSFunctionData function,
            @Nullable Object arguments,
            boolean counts) {}

    /** Innermost first. It is whole if nothing lies under its last call. */
    private record Known(List<Call> calls, boolean isWhole) {}

    private static final Known NOTHING = new Known(List.of(), false);

    /** Weak, since frames hold the script's values. */
    private WeakReference<Known> latest = new WeakReference<>(NOTHING);

    /**
     * @param last the function whose frame is the last to be left out
     * @param isNamed whether the script chose it, so that any number of frames may lie above it
     */
    void fill(GraalJSException exception, int limit, JSDynamicObject last, boolean isNamed) {
        Known known = latest.get();
        Walk walk = new Walk(
                known == null ? NOTHING : known,
                limit,
                isNamed && last instanceof JSFunctionObject function ? function.getFunctionData() : null);
        Truffle.getRuntime().iterateFrames(walk);
        List<Call> calls = walk.calls;
        List<TruffleStackTraceElement> frames = new ArrayList<>(walk.needed);
        boolean isInJob = false;
        for (int index = 0; index < walk.needed; index++) {
            TruffleStackTraceElement frame = calls.get(index).element();
            isInJob |= frame.getTarget().getRootNode() instanceof PromiseReactionJobRootNode;
            frames.add(frame);
        }
        // The engine can read the frames when it needs them, unless it must skip some or see who awaits a job just now.
        boolean canWait = !isNamed && !isInJob;
        if (canWait) {
            // It leaves out an element that has no frame. This one is the constructor's.
            frames.set(0, TruffleStackTraceElement.create(null, frames.get(0).getTarget(), null));
        }
        latest = new WeakReference<>(
                calls.size() > MAX_KNOWN
                        ? new Known(calls.subList(0, MAX_KNOWN), false)
                        : new Known(calls, walk.isWhole));
        try {
            SET_TRACE.invoke(HOLDER_OF.invoke(exception), NEW_TRACE.invoke(frames, 0));
            SET_LIMIT.invoke(exception, limit);
            exception.setJSStackTrace(
                    canWait
                            ? null
                            : (GraalJSException.JSStackTraceElement[]) READ_TRACE.invoke(exception, last, isNamed));
        } catch (Throwable thrown) {
            throw JSRuntime.rethrow(thrown);
        }
    }

    private static final class Walk implements FrameInstanceVisitor<Object> {
        final List<Call> calls = new ArrayList<>(24);
        /** How many of the calls the error takes. */
        int needed;

        boolean isWhole = true;

        private Known known;
        private int missing;
        private @Nullable JSFunctionData skipsTo;

        Walk(Known known, int limit, @Nullable JSFunctionData skipsTo) {
            this.known = known;
            this.missing = limit;
            this.skipsTo = skipsTo;
        }

        @Override
        public @Nullable Object visitFrame(FrameInstance instance) {
            Call call = callOf(instance);
            calls.add(call);
            take(call);
            if (takeKnownUnder(call)) {
                return this;
            }
            isWhole = missing > 0;
            return isWhole ? null : this;
        }

        private Call callOf(FrameInstance instance) {
            RootCallTarget target = (RootCallTarget) instance.getCallTarget();
            RootNode root = target.getRootNode();
            Frame frame = root instanceof JavaScriptRootNode script
                            && script.isCaptureFramesForTrace(instance.getCompilationTier() > 0)
                    ? instance.getFrame(FrameInstance.FrameAccess.READ_ONLY)
                    : null;
            var element = TruffleStackTraceElement.create(
                    calls.isEmpty() ? null : instance.getCallNode(),
                    target,
                    frame == null || root instanceof PromiseReactionJobRootNode ? frame : withoutVariables(frame));
            if (root instanceof FunctionRootNode function && frame != null) {
                if (function.getBody() instanceof GuardedSyntax.GuardedBody body) {
                    body.walkedPast();
                }
                boolean counts = function.getBody() instanceof JSBuiltinNode builtin
                        ? builtin.countsTowardsStackTraceLimit()
                        : !root.isInternal();
                return new Call(element, function.getFunctionData(), frame.getArguments(), counts);
            }
            return new Call(element, null, null, !(root instanceof JavaScriptRootNode) && !root.isInternal());
        }

        /** A stack shows only the receiver and the function. An error that is kept must not keep the rest. */
        private static Frame withoutVariables(Frame frame) {
            Object[] arguments = frame.getArguments();
            Object[] shown = JSArguments.createZeroArg(
                    JSArguments.getThisObject(arguments), JSArguments.getFunctionObject(arguments));
            return Truffle.getRuntime().createMaterializedFrame(shown, NO_VARIABLES);
        }

        private void take(Call call) {
            needed++;
            if (skipsTo != null && call.function() != null) {
                skipsTo = call.function() == skipsTo ? null : skipsTo;
            } else if (call.counts()) {
                missing--;
            }
        }

        /** Whether the last walk met this call, and saw enough under it to end this one. */
        private boolean takeKnownUnder(Call call) {
            List<Call> earlier = known.calls();
            int index = indexIn(earlier, call);
            if (index < 0) {
                return false;
            }
            int neededBefore = needed;
            int missingBefore = missing;
            JSFunctionData skippedTo = skipsTo;
            for (int under = index + 1; under < earlier.size() && missing > 0; under++) {
                take(earlier.get(under));
            }
            if (missing == 0 || known.isWhole()) {
                calls.addAll(earlier.subList(index + 1, earlier.size()));
                isWhole = known.isWhole();
                return true;
            }
            needed = neededBefore;
            missing = missingBefore;
            skipsTo = skippedTo;
            known = NOTHING;
            return false;
        }

        private static int indexIn(List<Call> earlier, Call call) {
            for (int index = 0; call.function() != null && index < earlier.size(); index++) {
                Call other = earlier.get(index);
                if (other.arguments() == call.arguments() && other.function() == call.function()) {
                    return index;
                }
            }
            return -1;
        }
    }
}
