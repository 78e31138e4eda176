package dev.gyre.engine;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.FrameInstanceVisitor;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.regex.RegexRootNode;
import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.CallSites;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the user's lines in the engine's frames and functions. */
final class ScriptLines implements CallSites {
    static final String TOP = "(top)";

    /** The engine marks the {@code await} at which a frame is suspended in a slot of that frame. */
    record Await(int slot, int position) {}

    /** Apart, so that a program that nothing watches does not pay for it. */
    private static final class Awaits {
        static final VarHandle STATE_SLOT = Internals.AWAIT_STATE_SLOT.handle();
        /** Realms share code, and so what is known of it. */
        static final Map<RootNode, List<Await>> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());
    }

    @Override
    public List<CallSite> capture(int limit) {
        return ErrorValues.userFrames(limit);
    }

    @Override
    public List<CallSite> running(int limit) {
        Walk walk = new Walk(limit);
        Truffle.getRuntime().iterateFrames(walk);
        return walk.sites;
    }

    static boolean isUsers(RootNode function) {
        SourceSection section = function.getSourceSection();
        if (section == null || !section.isAvailable() || function instanceof RegexRootNode) {
            return false;
        }
        String file = section.getSource().getName();
        return !file.startsWith("node:") && !file.startsWith("<");
    }

    /** @param position an index into the function's source */
    static CallSite siteIn(RootNode function, int position) {
        return siteIn(function.getSourceSection(), nameOf(function), position);
    }

    static CallSite siteIn(SourceSection function, String name, int position) {
        Source source = function.getSource();
        SourceMaps maps = SourceMaps.current();
        Place place = maps.mapped(source, position, SourceMaps.Reader.TOOL);
        if (place == null) {
            return new CallSite(name, source.getName(), source.getLineNumber(position));
        }
        String original = maps.originalName(function, name, SourceMaps.Reader.TOOL);
        return new CallSite(original == null ? name : original, place.file(), place.line());
    }

    static String nameOf(RootNode function) {
        String name = function.getName();
        if (name != null && !name.isEmpty() && !name.startsWith(":")) {
            return name;
        }
        SourceSection section = function.getSourceSection();
        boolean isWholeFile = ":program".equals(name)
                || (name != null && name.startsWith(":module"))
                || (section != null
                        && section.getCharLength() >= section.getSource().getLength());
        return isWholeFile ? TOP : "(anonymous)";
    }

    static List<Await> awaitsOf(RootNode function) {
        return Awaits.KNOWN.computeIfAbsent(
                function,
                unused -> NodeUtil.findAllNodeInstances(function, AbstractAwaitNode.class).stream()
                        .map(node -> new Await((int) Awaits.STATE_SLOT.get(node), positionOf(node, function)))
                        .toList());
    }

    static @Nullable Await suspendedAt(RootNode function, Frame frame) {
        for (Await await : awaitsOf(function)) {
            if (frame.isInt(await.slot) && frame.getInt(await.slot) != 0) {
                return await;
            }
        }
        return null;
    }

    /** What a function does outside all its statements, it does as it returns. */
    private static int positionOf(@Nullable Node node, RootNode function) {
        SourceSection whole = function.getSourceSection();
        SourceSection section = node == null ? null : node.getEncapsulatingSourceSection();
        if (section != null && !section.equals(whole)) {
            return section.getCharIndex();
        }
        return whole == null ? 0 : Math.max(whole.getCharIndex(), whole.getCharEndIndex() - 1);
    }

    /** A module that has awaited settles its own promise, which is no line's doing. */
    private static boolean isEndOfModule(@Nullable Node node, RootNode function) {
        SourceSection section = node == null ? null : node.getEncapsulatingSourceSection();
        return (section == null || section.equals(function.getSourceSection()))
                && nameOf(function).equals(TOP);
    }

    private static final class Walk implements FrameInstanceVisitor<Object> {
        final List<CallSite> sites = new ArrayList<>();
        private final int limit;
        private @Nullable SourceSection resumedAbove;

        Walk(int limit) {
            this.limit = limit;
        }

        @Override
        public @Nullable Object visitFrame(FrameInstance frame) {
            RootNode function = ((RootCallTarget) frame.getCallTarget()).getRootNode();
            SourceSection above = resumedAbove;
            resumedAbove = null;
            if (!isUsers(function)) {
                return null;
            }
            if (function instanceof JavaScriptRootNode root && root.isResumption()) {
                resumedAbove = function.getSourceSection();
                Object[] arguments =
                        frame.getFrame(FrameInstance.FrameAccess.READ_ONLY).getArguments();
                Await await = suspendedAt(function, JSArguments.getResumeExecutionContext(arguments));
                if (await != null) {
                    sites.add(siteIn(function, await.position));
                } else if (!isEndOfModule(frame.getCallNode(), function)) {
                    sites.add(siteIn(function, positionOf(frame.getCallNode(), function)));
                }
            } else if (!function.getSourceSection().equals(above)) {
                // An async function starts as two frames: its own, and that of its body.
                sites.add(siteIn(function, positionOf(frame.getCallNode(), function)));
            }
            return sites.size() < limit ? null : sites;
        }
    }
}
