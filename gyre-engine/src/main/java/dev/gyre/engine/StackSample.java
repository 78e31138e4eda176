package dev.gyre.engine;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.FrameInstanceVisitor;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.regex.RegexRootNode;
import dev.gyre.observe.CallSite;
import dev.gyre.spi.observe.ScriptProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the script's stack at a safepoint. It touches no frame's variables, so compiled code stays as it is. */
final class StackSample implements FrameInstanceVisitor<Object> {
    private static final int MAX_FRAMES = 128;
    private static final int MAX_VISITS = 1024;
    private static final String OF_ARRAYS = "Array.prototype.";
    private static final Set<String> SEARCHES = Set.of(
            "indexOf", "lastIndexOf", "includes", "find", "findIndex", "findLast", "findLastIndex", "filter", "some");

    /** Gyre has given these other bodies, which know only their short names. */
    private static final Map<String, String> REPLACED = Map.of(
            "parse",
            "JSON.parse",
            "stringify",
            "JSON.stringify",
            "assign",
            "Object.assign",
            "captureStackTrace",
            "Error.captureStackTrace");

    private final List<CallSite> frames = new ArrayList<>();
    private final List<CallSite> users = new ArrayList<>();
    private final Node safepoint;
    private final HotLoops loops;
    private final boolean isPage;
    private @Nullable SourceSection resumedAbove;
    private @Nullable CallSite returning;
    private int visits;
    private int programFrames;
    private boolean isInLoader;
    private boolean isInEntry;
    private boolean isLoading;
    private boolean isTopLevel;
    private @Nullable String builtin;
    private boolean isInSearch;
    private boolean isRepeatedSearch;
    private boolean isImitating;
    private ScriptProbe.Tier tier = ScriptProbe.Tier.INTERPRETED;

    private StackSample(Node safepoint, HotLoops loops, boolean isPage) {
        this.loops = loops;
        this.isPage = isPage;
        this.safepoint = safepoint;
    }

    static ScriptProbe.Stack take(Node safepoint, HotLoops loops, boolean isPage) {
        StackSample sample = new StackSample(safepoint, loops, isPage);
        Truffle.getRuntime().iterateFrames(sample);
        if (sample.programFrames == 0 && sample.returning != null) {
            sample.users.add(sample.returning);
        }
        return new ScriptProbe.Stack(
                sample.frames,
                sample.users,
                sample.isLoading || (sample.isInLoader && !sample.isInEntry),
                sample.isTopLevel,
                sample.builtin,
                sample.isRepeatedSearch,
                sample.isImitating,
                sample.tier);
    }

    @Override
    public @Nullable Object visitFrame(FrameInstance frame) {
        RootNode function = ((RootCallTarget) frame.getCallTarget()).getRootNode();
        SourceSection whole = function.getSourceSection();
        Node place = visits++ == 0 ? loops.placeIn(function, safepoint) : frame.getCallNode();
        if (function instanceof RegexRootNode) {
            builtin = ScriptProbe.MATCHING;
        } else if (function instanceof FunctionRootNode root && root.getBody() instanceof JSBuiltinNode) {
            addBuiltin(REPLACED.getOrDefault(function.getName(), function.getName()));
        } else if (function instanceof HostFunctionNode && builtin == null && frames.isEmpty()) {
            Object[] arguments =
                    frame.getFrame(FrameInstance.FrameAccess.READ_ONLY).getArguments();
            JSFunctionObject called = (JSFunctionObject) JSArguments.getFunctionObject(arguments);
            builtin = REPLACED.get(called.getFunctionData().getName().toString());
        } else if (function instanceof JavaScriptRootNode
                && whole != null
                && whole.isAvailable()
                && !whole.getSource().getName().startsWith("<")) {
            if (frames.isEmpty()) {
                tier = switch (frame.getCompilationTier()) {
                    case 0 -> ScriptProbe.Tier.INTERPRETED;
                    case 1 -> ScriptProbe.Tier.COMPILED;
                    default -> ScriptProbe.Tier.OPTIMIZED;
                };
            }
            // An async function starts as two frames: its own, and that of its body.
            if (!whole.equals(resumedAbove)) {
                add(function, whole, place);
            }
            resumedAbove = function instanceof JavaScriptRootNode root && root.isResumption() ? whole : null;
        }
        return visits >= MAX_VISITS || (frames.size() >= MAX_FRAMES && programFrames > 0) ? this : null;
    }

    /** A built-in takes the time if it is innermost, or is a search whose callback is. */
    private void addBuiltin(String name) {
        boolean isOfArrays = name.startsWith(OF_ARRAYS);
        isRepeatedSearch |= isInSearch && isOfArrays;
        boolean isSearch = isOfArrays && SEARCHES.contains(name.substring(OF_ARRAYS.length()));
        if (builtin == null && frames.size() <= (isSearch ? 1 : 0)) {
            builtin = name;
            isInSearch = isSearch;
        }
    }

    private boolean isNativeInBrowsers(String file) {
        return isPage && StackTraces.isNativeInBrowsers(file);
    }

    private void add(RootNode function, SourceSection whole, @Nullable Node place) {
        SourceSection section = place == null ? null : place.getEncapsulatingSourceSection();
        boolean isExact = section != null && !section.equals(whole) && section.getSource() == whole.getSource();
        CallSite site = ScriptLines.siteIn(function, (section != null && isExact ? section : whole).getCharIndex());
        if (frames.size() < MAX_FRAMES) {
            frames.add(site);
        }
        if (!ScriptLines.isUsers(function)) {
            isImitating |= users.isEmpty() && returning == null && isNativeInBrowsers(site.file());
            isInLoader |= site.file().startsWith("node:internal/modules/");
            isInEntry |= site.file().equals("node:internal/modules/main")
                    || site.function().equals("runEntry");
            return;
        }
        boolean isFile = site.function().equals("(top)");
        isTopLevel = isFile;
        isLoading |= isInLoader || (isFile && site.isInPackage());
        isRepeatedSearch |= isInSearch && place != null && NodeUtil.findParent(place, LoopNode.class) != null;
        if (!isExact) {
            // It has just returned, from a line that is not known. Its caller says more.
            returning = returning == null ? site : returning;
        } else if (users.size() < MAX_FRAMES || !site.isInPackage()) {
            users.add(site);
            programFrames += site.isInPackage() ? 0 : 1;
        }
    }
}
