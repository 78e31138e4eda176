package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.FrameInstanceVisitor;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.builtins.ConstructorBuiltins;
import com.oracle.truffle.js.builtins.ErrorFunctionBuiltins;
import com.oracle.truffle.js.builtins.JSBuiltinsContainer;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.ErrorStackTraceLimitNode;
import com.oracle.truffle.js.nodes.function.BuiltinNodeFactory;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.List;
import java.util.Objects;

/**
 * The usual constructors of errors, and {@code Error.captureStackTrace}. Once one has proved busy, the engine makes its
 * errors with no stack, and {@link StackCapture} adds that.
 */
final class FrequentErrors {
    /** A program with fewer errors would not earn back the time that it takes to load the other way. */
    private static final int USES_UNTIL_BUSY = 32;

    private static final int SHALLOW_CALLS = 200;

    private FrequentErrors() {}

    /** No script may have run on the engine yet. */
    static void install(JSContext context) {
        // The first error may be a stack overflow, and a class that fails to load then is lost for good.
        var unused = FrameInstance.FrameAccess.values();
        ErrorStackTraceLimitNode.create();
        for (String name : List.of("Error", "TypeError", "RangeError", "SyntaxError")) {
            replace(context, ConstructorBuiltins.BUILTINS, name);
        }
        replace(context, ErrorFunctionBuiltins.BUILTINS, "captureStackTrace");
    }

    private static void replace(JSContext context, JSBuiltinsContainer owner, String name) {
        JSBuiltin old = owner.lookupFunctionByKey(Strings.constant(name));
        Corrections.replaceBody(
                context,
                old,
                new Factory(old, false, false),
                new Factory(old, true, false),
                new Factory(old, true, true));
    }

    private record Factory(JSBuiltin engines, boolean isNew, boolean hasNewTarget) implements BuiltinNodeFactory {
        @Override
        public Object createObject(JSContext context, JSBuiltin replaced) {
            return new Body(context, replaced, this);
        }
    }

    /** What the engine takes for {@code Error.stackTraceLimit}. */
    private static final class Limit extends ErrorStackTraceLimitNode implements FrameInstanceVisitor<Object> {
        @Child
        private ErrorStackTraceLimitNode actual = ErrorStackTraceLimitNode.create();

        @CompilationFinal
        private boolean isBusy;

        private int uses;

        @Override
        public int executeInt() {
            if (isBusy) {
                return 0;
            }
            int limit = actual.executeInt();
            if (limit > 0 && ++uses % USES_UNTIL_BUSY == 0 && isStackShallow()) {
                CompilerDirectives.transferToInterpreterAndInvalidate();
                isBusy = true;
                return 0;
            }
            return limit;
        }

        /** If the stack ran out while {@link StackCapture} loaded, the JVM would never load it again. */
        @TruffleBoundary
        private boolean isStackShallow() {
            return Truffle.getRuntime().iterateFrames(this, SHALLOW_CALLS) == null;
        }

        @Override
        public Object visitFrame(FrameInstance deeper) {
            return this;
        }
    }

    private static final class Body extends JSBuiltinNode {
        private final boolean isConstructor;
        private final boolean hasNewTarget;

        @Child
        private JSBuiltinNode engines;

        @Child
        private ErrorStackTraceLimitNode limit = ErrorStackTraceLimitNode.create();

        Body(JSContext context, JSBuiltin replaced, Factory factory) {
            super(context, replaced);
            isConstructor = replaced.isConstructor();
            hasNewTarget = factory.hasNewTarget();
            engines = JSBuiltinNode.createBuiltin(context, factory.engines(), factory.isNew(), hasNewTarget);
            NodeUtil.replaceChild(
                    engines, NodeUtil.findFirstNodeInstance(engines, ErrorStackTraceLimitNode.class), new Limit());
        }

        @Override
        public JavaScriptNode[] getArguments() {
            return engines.getArguments();
        }

        @Override
        public boolean countsTowardsStackTraceLimit() {
            return false;
        }

        @Override
        public Object execute(VirtualFrame frame) {
            Object result = engines.execute(frame);
            Object[] arguments = frame.getArguments();
            Args args = new Args(arguments);
            Object own = JSArguments.getFunctionObject(arguments);
            // The frames down to this function's are left out.
            Object last = hasNewTarget ? args.get(0) : own;
            boolean isNamed = last != own;
            if (!isConstructor && args.get(1) instanceof JSFunctionObject given) {
                last = given;
                isNamed = true;
            }
            JSObject error = (JSObject) (isConstructor ? result : args.get(0));
            addStack(getRealm(), error, limit.executeInt(), (JSDynamicObject) last, isNamed);
            return result;
        }
    }

    @TruffleBoundary
    private static void addStack(JSRealm js, JSObject error, int limit, JSDynamicObject last, boolean isNamed) {
        GraalJSException exception = JSError.getException(error);
        if (limit > 0 && exception.getStackTraceElementLimit() == 0) {
            Objects.requireNonNull(((LoopAgent) js.getAgent()).stackTraces)
                    .capture()
                    .fill(exception, limit, last, isNamed);
        }
    }
}
