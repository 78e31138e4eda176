package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.ReplaceObserver;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.decorators.DecoratorListEvaluationNode;
import com.oracle.truffle.js.nodes.JSFrameSlot;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.ObjectLiteralNode.ObjectLiteralMemberNode;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.nodes.function.JSFunctionExpressionNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import dev.gyre.engine.shapes.KeyLoops;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The engine's factory of syntax nodes, with a guard inside each construct that reacts to a throw. A guard turns {@link
 * Faults} into errors. Classes get {@link LastingKeys}, and {@code for...in} gets {@link KeyLoops}.
 */
class GuardedSyntax extends NodeFactory {
    private final NodeFactory copying;

    /** The other factory makes the nodes for object spread and rest. */
    GuardedSyntax(NodeFactory copying) {
        this.copying = copying;
    }

    @Override
    public ObjectLiteralMemberNode createSpreadObjectMember(boolean isStatic, JavaScriptNode value) {
        return copying.createSpreadObjectMember(isStatic, value);
    }

    @Override
    public JavaScriptNode createRestObject(JSContext context, JavaScriptNode source, @Nullable JavaScriptNode keys) {
        return copying.createRestObject(context, source, keys);
    }

    @Override
    public JavaScriptNode createEnumerate(JSContext context, JavaScriptNode object, boolean values) {
        return Engines.SPEED_PATCHES ? KeyLoops.start(object) : super.createEnumerate(context, object, values);
    }

    @Override
    public GetIteratorUnaryNode createGetIterator(JavaScriptNode iterable) {
        return KeyLoops.isStart(iterable) ? (GetIteratorUnaryNode) iterable : super.createGetIterator(iterable);
    }

    @Override
    public JavaScriptNode createDesugaredForIn(LoopNode loop) {
        if (Engines.SPEED_PATCHES) {
            KeyLoops.finish(loop);
        }
        return super.createDesugaredForIn(loop);
    }

    @Override
    public JavaScriptNode createNewPrivateName(TruffleString name) {
        return Engines.SPEED_PATCHES ? LastingKeys.privateName(name) : super.createNewPrivateName(name);
    }

    @Override
    public JavaScriptNode createClassDefinition(
            JSContext context,
            JSFunctionExpressionNode constructor,
            JavaScriptNode heritage,
            ObjectLiteralMemberNode[] members,
            JSWriteFrameSlotNode writeBinding,
            JSWriteFrameSlotNode writeBrand,
            JavaScriptNode[] decorators,
            DecoratorListEvaluationNode[] memberDecorators,
            TruffleString name,
            int instanceFields,
            int staticFields,
            boolean hasPrivateMethods,
            boolean hasFields,
            JSFrameSlot scope) {
        JavaScriptNode definition = super.createClassDefinition(
                context,
                constructor,
                heritage,
                members,
                writeBinding,
                writeBrand,
                decorators,
                memberDecorators,
                name,
                instanceFields,
                staticFields,
                hasPrivateMethods,
                hasFields,
                scope);
        if (hasPrivateMethods && Engines.SPEED_PATCHES) {
            LastingKeys.keepBrand(context, definition);
        }
        return definition;
    }

    /** Whoever calls a function may react to a throw, as {@code new Promise} does. */
    @Override
    public FunctionBodyNode createFunctionBody(JavaScriptNode body) {
        return new GuardedBody(body);
    }

    @Override
    public JavaScriptNode createTryCatch(
            JSContext context,
            JavaScriptNode body,
            JavaScriptNode handler,
            JavaScriptNode writeError,
            BlockScopeNode scope,
            JavaScriptNode pattern,
            JavaScriptNode condition) {
        return super.createTryCatch(context, new Guard(body), handler, writeError, scope, pattern, condition);
    }

    @Override
    public JavaScriptNode createTryFinally(JavaScriptNode body, JavaScriptNode cleanUp) {
        return super.createTryFinally(new Guard(body), cleanUp);
    }

    @Override
    public JavaScriptNode createIteratorCloseWrapper(
            JSContext context, JavaScriptNode body, JavaScriptNode iterator, boolean isPattern) {
        return super.createIteratorCloseWrapper(context, new Guard(body), iterator, isPattern);
    }

    @Override
    public JavaScriptNode createAsyncIteratorCloseWrapper(
            JSContext context,
            JSFrameSlot state,
            JavaScriptNode body,
            JavaScriptNode iterator,
            JSReadFrameSlotNode readState,
            JSReadFrameSlotNode readResult) {
        return super.createAsyncIteratorCloseWrapper(context, state, new Guard(body), iterator, readState, readResult);
    }

    @Override
    public JavaScriptNode createAsyncFunctionBody(
            JSContext context,
            JavaScriptNode body,
            JSWriteFrameSlotNode writeState,
            JSReadFrameSlotNode readState,
            JSWriteFrameSlotNode writeResult,
            SourceSection place,
            TruffleString name,
            ScriptOrModule script) {
        return super.createAsyncFunctionBody(
                context, new Guard(body), writeState, readState, writeResult, place, name, script);
    }

    @Override
    public JavaScriptNode createGeneratorBody(
            JSContext context,
            JavaScriptNode body,
            JSWriteFrameSlotNode writeValue,
            JSReadFrameSlotNode readResult,
            SourceSection place,
            TruffleString name,
            ScriptOrModule script) {
        return super.createGeneratorBody(context, new Guard(body), writeValue, readResult, place, name, script);
    }

    @Override
    public JavaScriptNode createAsyncGeneratorBody(
            JSContext context,
            JavaScriptNode body,
            JSWriteFrameSlotNode writeValue,
            JSReadFrameSlotNode readResult,
            JSWriteFrameSlotNode writeState,
            JSReadFrameSlotNode readState,
            SourceSection place,
            TruffleString name,
            ScriptOrModule script) {
        return super.createAsyncGeneratorBody(
                context, new Guard(body), writeValue, readResult, writeState, readState, place, name, script);
    }

    @Override
    public JavaScriptNode createTopLevelAsyncModuleBody(
            JSContext context,
            JavaScriptNode body,
            JSWriteFrameSlotNode writeResult,
            JSWriteFrameSlotNode writeState,
            SourceSection place,
            ScriptOrModule script) {
        return super.createTopLevelAsyncModuleBody(context, new Guard(body), writeResult, writeState, place, script);
    }

    /** Takes the place of the engine's node, so that a call needs no more stack. */
    static final class GuardedBody extends FunctionBodyNode {
        /** By then the walks have cost about what compiling the function again will. */
        private static final int WALKS_UNTIL_MARKED = 2000;

        private int walks;

        @CompilationFinal
        private boolean keepsArguments;

        GuardedBody(JavaScriptNode body) {
            super(body);
        }

        /** Compiled code seldom makes a call's array of arguments, by which {@link StackCapture} knows the call again. */
        void walkedPast() {
            if (!keepsArguments && ++walks >= WALKS_UNTIL_MARKED) {
                keepsArguments = true;
                if (getRootNode().getCallTarget() instanceof ReplaceObserver compiled) {
                    compiled.nodeReplaced(this, this, "often in errors' stacks");
                }
            }
        }

        @Override
        public Object execute(VirtualFrame frame) {
            if (keepsArguments) {
                CompilerDirectives.materialize(frame.getArguments());
            }
            try {
                return getBody().execute(frame);
            } catch (ControlFlowException | AbstractTruffleException usual) {
                throw usual;
            } catch (Throwable thrown) {
                throw Faults.rethrow(thrown, this);
            }
        }

        @Override
        protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
            return new GuardedBody(cloneUninitialized(getBody(), tags));
        }
    }

    private static final class Guard extends JavaScriptNode {
        @Child
        private JavaScriptNode body;

        Guard(JavaScriptNode body) {
            this.body = body;
        }

        @Override
        public Object execute(VirtualFrame frame) {
            try {
                return body.execute(frame);
            } catch (ControlFlowException usual) {
                throw usual;
            } catch (AbstractTruffleException thrown) {
                throw unlessUnwinding(thrown);
            } catch (Throwable thrown) {
                throw Faults.rethrow(thrown, body);
            }
        }

        @Override
        public void executeVoid(VirtualFrame frame) {
            try {
                body.executeVoid(frame);
            } catch (ControlFlowException usual) {
                throw usual;
            } catch (AbstractTruffleException thrown) {
                throw unlessUnwinding(thrown);
            } catch (Throwable thrown) {
                throw Faults.rethrow(thrown, body);
            }
        }

        /** It may be the interrupt by which {@link Unwinder} stops a regular expression. */
        private AbstractTruffleException unlessUnwinding(AbstractTruffleException thrown) {
            TruffleSafepoint.poll(this);
            return thrown;
        }

        @Override
        public boolean isResultAlwaysOfType(Class<?> type) {
            return body.isResultAlwaysOfType(type);
        }

        @Override
        protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
            return new Guard(cloneUninitialized(body, tags));
        }
    }
}
