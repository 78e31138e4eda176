package dev.gyre.engine;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.parser.JavaScriptTranslator;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.objects.JSShape;
import dev.gyre.engine.shapes.CopyingSyntax;
import dev.gyre.engine.shapes.KeyNames;
import dev.gyre.engine.shapes.ObjectFunctions;
import dev.gyre.engine.shapes.PlainObjects;
import dev.gyre.engine.shapes.RecentShapeData;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gyre's own code in the form that realms share, so that what one has compiled serves the next. */
final class SharedCode {
    final PromiseHooks.EngineHook promiseHook;
    final RootCallTarget drainTicks;
    final RootCallTarget drainMicrotasks;
    final JSFunctionData nextTick;
    final JSFunctionData queueMicrotask;
    final JSFunctionData hostFunction;
    final JSFunctionData formatStack;
    final JSFunctionData stringify;
    final JSFunctionData assign;
    final JSFunctionData setPrototypeOf;
    final JSFunctionData then;
    final JSFunctionData rethrow;
    final JSFunctionData resolveDerived;
    final JSFunctionData rejectDerived;
    final Shape handleShape;
    final ObjectFunctions objectFunctions = new ObjectFunctions();
    final PlainObjects plainObjects = new PlainObjects();
    final KeyNames keyNames = new KeyNames();
    final ParseCache parsed = new ParseCache();
    /** Whether a debugger neither lists Gyre's own scripts nor stops in them. Stacks then leave them out too. */
    boolean hidesBuiltins;

    private final JSContext context;
    private final BuiltinSyntax builtinSyntax;
    private final Map<String, ScriptNode> builtins = new ConcurrentHashMap<>();
    private @Nullable PromiseSteps promiseSteps;

    SharedCode(JSContext context) {
        Internals.checkAll();
        promiseHook = new PromiseHooks.EngineHook(context);
        this.context = context;
        drainTicks = new DrainNode(context).getCallTarget();
        drainMicrotasks = new DrainNode(context).getCallTarget();
        nextTick = function(new QueueJobNode(context, true).getCallTarget());
        queueMicrotask = function(new QueueJobNode(context, false).getCallTarget());
        then = JSFunctionData.createCallOnly(context, new ThenNode(context).getCallTarget(), 2, JSPromise.THEN);
        rethrow = function(new ReactionContexts.RethrowNode(context).getCallTarget());
        resolveDerived = function(new SettleDerivedNode(context, true).getCallTarget());
        rejectDerived = function(new SettleDerivedNode(context, false).getCallTarget());
        handleShape = JSShape.createRootWithNullProto(context, JSOrdinary.BARE_INSTANCE);
        CallTarget callHost = new HostFunctionNode(context).getCallTarget();
        hostFunction = function(callHost);
        formatStack = JSFunctionData.createCallOnly(context, callHost, 2, Strings.constant("ErrorPrepareStackTrace"));
        stringify = JSFunctionData.createCallOnly(context, callHost, 3, Strings.constant("stringify"));
        assign = JSFunctionData.createCallOnly(context, callHost, 2, Strings.constant("assign"));
        setPrototypeOf = JSFunctionData.createCallOnly(context, callHost, 2, Strings.constant("setPrototypeOf"));
        context.setPrepareStackTraceCallback(new StackTraces.EngineHook());
        Corrections.install(context);
        LargeValues.install(context);
        NodeFactory copying = Engines.SPEED_PATCHES ? new CopyingSyntax() : NodeFactory.getDefaultInstance();
        builtinSyntax = new BuiltinSyntax(copying);
        Internals.NODE_FACTORY.set(context, new GuardedSyntax(copying));
        if (Engines.SPEED_PATCHES) {
            FrequentErrors.install(context);
            Internals.KEY_LISTS.set(context, new RecentShapeData(context.getShapeDataMap()));
        }
    }

    private JSFunctionData function(CallTarget target) {
        return JSFunctionData.createCallOnly(context, target, 0, Strings.EMPTY_STRING);
    }

    synchronized PromiseSteps promiseSteps() {
        if (promiseSteps == null) {
            promiseSteps = new PromiseSteps(context);
        }
        return promiseSteps;
    }

    ScriptNode builtin(String name, Supplier<String> code) {
        return builtins.computeIfAbsent(
                name,
                unused -> JavaScriptTranslator.translateScript(
                        builtinSyntax,
                        context,
                        Source.newBuilder("js", code.get(), name)
                                .mimeType("application/javascript")
                                .internal(hidesBuiltins)
                                .build(),
                        false,
                        "",
                        ""));
    }
}
