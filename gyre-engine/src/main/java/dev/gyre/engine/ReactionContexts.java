package dev.gyre.engine;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;

/**
 * The engine gives only a reaction's handler the async context of its {@code then}. V8 gives it to the whole job, so that
 * a thenable which the handler returns, and a rejection which it leaves, have the context too.
 */
final class ReactionContexts extends Node {
    @Child
    private PropertyGetNode getReaction;

    ReactionContexts(JSContext context) {
        getReaction = PropertyGetNode.createGetHidden(SettleDerivedNode.REACTION, context);
    }

    AsyncContext of(JSFunctionObject job) {
        return getReaction.getValue(job) instanceof PromiseReactionRecord reaction && reaction.getHandler() != null
                ? reaction.getHandler().asyncContextSnapshot()
                : AsyncContext.empty();
    }

    /** Stands for a missing rejection handler, since only a handler carries a context. */
    static final class RethrowNode extends JavaScriptRootNode {
        RethrowNode(JSContext context) {
            super(context.getLanguage());
        }

        @Override
        public Object execute(VirtualFrame frame) {
            throw JSRuntime.getException(JSArguments.getUserArgument(frame.getArguments(), 0));
        }
    }
}
