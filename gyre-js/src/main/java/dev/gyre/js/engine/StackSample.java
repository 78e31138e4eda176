package dev.gyre.js.engine;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.FrameInstanceVisitor;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import dev.gyre.observe.CallSite;
import dev.gyre.observe.ScriptProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the script's stack at a safepoint. It touches no frame's variables, so compiled code stays as it is. */
final class StackSample implements FrameInstanceVisitor<Object> {
    private static final int MAX_FRAMES = 128;
    private static final int MAX_VISITS = 1024;
    private static final int MAX_LOOP_TEXT = 1500;
    private static final int PROGRAM_FRAMES_CHECKED_FOR_CLOCK = 4;
    private static final String CLOCK = "(?:(?:Date|performance)\\.now\\(|hrtime(?:\\.bigint)?\\(|new Date\\b)";
    private static final Pattern COMPARES_CLOCK =
            Pattern.compile(CLOCK + "[^;,\\n]{0,60}?\\s[<>]=?\\s|\\s[<>]=?\\s[^;,\\n]{0,30}?" + CLOCK);

    private final List<CallSite> frames = new ArrayList<>();
    private final List<CallSite> users = new ArrayList<>();
    private final Node safepoint;
    private @Nullable SourceSection resumedAbove;
    private @Nullable CallSite returning;
    private int visits;
    private int programFrames;
    private boolean isInLoader;
    private boolean isInEntry;
    private boolean isLoading;
    private boolean isTopLevel;
    private boolean watchesClock;

    private StackSample(Node safepoint) {
        this.safepoint = safepoint;
    }

    static ScriptProbe.Stack take(Node safepoint) {
        StackSample sample = new StackSample(safepoint);
        Truffle.getRuntime().iterateFrames(sample);
        if (sample.programFrames == 0 && sample.returning != null) {
            sample.users.add(sample.returning);
        }
        return new ScriptProbe.Stack(
                sample.frames,
                sample.users,
                sample.isLoading || (sample.isInLoader && !sample.isInEntry),
                sample.isTopLevel,
                sample.watchesClock);
    }

    @Override
    public @Nullable Object visitFrame(FrameInstance frame) {
        RootNode function = ((RootCallTarget) frame.getCallTarget()).getRootNode();
        SourceSection whole = function.getSourceSection();
        Node place = visits++ == 0 ? safepoint : frame.getCallNode();
        if (whole != null && whole.isAvailable() && !whole.getSource().getName().startsWith("<")) {
            // An async function starts as two frames: its own, and that of its body.
            if (!whole.equals(resumedAbove)) {
                add(function, whole, place);
            }
            resumedAbove = function instanceof JavaScriptRootNode root && root.isResumption() ? whole : null;
        }
        return visits >= MAX_VISITS || (frames.size() >= MAX_FRAMES && programFrames > 0) ? this : null;
    }

    private void add(RootNode function, SourceSection whole, @Nullable Node place) {
        SourceSection section = place == null ? null : place.getEncapsulatingSourceSection();
        boolean isExact = section != null && !section.equals(whole) && section.getSource() == whole.getSource();
        CallSite site = ScriptLines.siteIn(function, (section != null && isExact ? section : whole).getStartLine());
        if (frames.size() < MAX_FRAMES) {
            frames.add(site);
        }
        if (!ScriptLines.isUsers(function)) {
            isInLoader |= site.file().startsWith("node:internal/modules/");
            isInEntry |= site.file().equals("node:internal/modules/main")
                    || site.function().equals("runEntry");
            return;
        }
        boolean isFile = site.function().equals("(top)");
        isTopLevel = isFile;
        isLoading |= isInLoader || (isFile && site.isInPackage());
        if (!site.isInPackage() && programFrames < PROGRAM_FRAMES_CHECKED_FOR_CLOCK) {
            watchesClock = watchesClock || comparesClock(place, isFile || programFrames > 0 ? null : whole);
        }
        if (!isExact) {
            // The function has just returned, from a line that is not known, so its caller's line says more.
            returning = returning == null ? site : returning;
        } else if (users.size() < MAX_FRAMES || !site.isInPackage()) {
            users.add(site);
            programFrames += site.isInPackage() ? 0 : 1;
        }
    }

    /** Looks at the loops around a place, and at its function, which may repeat by queueing itself. */
    private static boolean comparesClock(@Nullable Node place, @Nullable SourceSection function) {
        for (Node node = place; node != null; node = node.getParent()) {
            if (node instanceof LoopNode && comparesClock(node.getEncapsulatingSourceSection())) {
                return true;
            }
        }
        return comparesClock(function);
    }

    private static boolean comparesClock(@Nullable SourceSection code) {
        return code != null
                && code.getCharLength() <= MAX_LOOP_TEXT
                && COMPARES_CLOCK.matcher(code.getCharacters()).find();
    }
}
