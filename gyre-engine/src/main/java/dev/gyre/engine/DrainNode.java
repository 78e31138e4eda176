package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.internal.task.JobQueue;
import dev.gyre.internal.task.Task;

/**
 * Runs a batch of ticks or microtasks from inside the engine, where the compiler can inline them, instead of entering
 * it once for each. Its arguments are the agent and the queue. It returns false if a Java task threw or ended the realm; what a script's
 * job throws passes through it.
 */
final class DrainNode extends JavaScriptRootNode {
    /** Returning now and then lets the caller see a stop, and pick up this node's compiled code. */
    private static final int BATCH = 512;

    @Child
    private JSFunctionCallNode callPromiseJob = JSFunctionCallNode.createCall();

    @Child
    private JSFunctionCallNode callCallback = JSFunctionCallNode.createCall();

    @Child
    private JSFunctionCallNode callReadyJob = JSFunctionCallNode.createCall();

    @Child
    private PromiseReactionJobNode createJob;

    @Child
    private ReactionContexts contexts;

    DrainNode(JSContext context) {
        super(context.getLanguage());
        createJob = PromiseReactionJobNode.create(context);
        contexts = new ReactionContexts(context);
    }

    @Override
    public Object execute(VirtualFrame frame) {
        LoopAgent agent = (LoopAgent) frame.getArguments()[0];
        JobQueue queue = (JobQueue) frame.getArguments()[1];
        int count = 0;
        for (; count < BATCH; count++) {
            Object job = queue.poll();
            if (job == null) {
                break;
            } else if (job instanceof JSFunctionObject promiseJob) {
                agent.runningJob = promiseJob;
                if (agent.hasContexts) {
                    agent.setEngineContext(contexts.of(promiseJob));
                }
                runPromiseJob(callPromiseJob, promiseJob);
            } else if (job instanceof ReadyReaction ready) {
                agent.runningJob = ready;
                if (agent.hasContexts) {
                    agent.setEngineContext(ready.context());
                }
                Object promiseJob = createJob.execute(ready.toEngines(agent), ready.value());
                runPromiseJob(callReadyJob, promiseJob);
            } else if (job instanceof ScriptJob callback && !agent.jobs.areObserved()) {
                agent.setEngineContext(callback.engineContext);
                callCallback.executeCall(callback.call);
            } else if (!runTask(agent, (Task) job)) {
                return false;
            }
        }
        LoopNode.reportLoopCount(this, count);
        return true;
    }

    private static void runPromiseJob(JSFunctionCallNode call, Object job) {
        try {
            call.executeCall(JSArguments.createZeroArg(Undefined.instance, job));
        } catch (Throwable thrown) {
            // Compiled code then leaves this branch out, and the job need not be allocated for it.
            CompilerDirectives.transferToInterpreter();
            Faults.rejectOrRethrow(thrown, job);
        }
    }

    @TruffleBoundary
    private static boolean runTask(LoopAgent agent, Task task) {
        return agent.hosting.run(task) && !agent.ended;
    }
}
