package dev.gyre.engine.shapes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.CreateIterResultObjectNode;
import com.oracle.truffle.js.nodes.access.EnumerateNode;
import com.oracle.truffle.js.nodes.access.GetIteratorNode;
import com.oracle.truffle.js.nodes.access.GetIteratorUnaryNode;
import com.oracle.truffle.js.nodes.access.IteratorNextUnaryNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code for...in} over an ordinary object that inherits no enumerable key. The engine makes an iterator and calls its
 * {@code next} for each key, in code so large that it crowds the loop's own calls out of the compiler's inlining budget.
 * Here the loop walks its shape's array of keys. Any other object is left to the engine.
 */
public final class KeyLoops {
    private KeyLoops() {}

    public static GetIteratorUnaryNode start(JavaScriptNode object) {
        return new Start(object);
    }

    public static boolean isStart(JavaScriptNode node) {
        return node instanceof Start;
    }

    /**
     * The engine's factory is told that a loop is {@code for...in} only at its end. It is told the same of {@code for
     * await}, which has another kind of step.
     */
    public static void finish(LoopNode loop) {
        Node turn = (Node) loop.getRepeatingNode();
        childOf(turn, IteratorNextUnaryNode.class).ifPresent(engines -> {
            JavaScriptNode record = childOf(engines, JSReadFrameSlotNode.class).orElseThrow();
            NodeUtil.replaceChild(turn, engines, new Step(JavaScriptNode.cloneUninitialized(record, null), engines));
        });
    }

    private static <T> Optional<T> childOf(Node parent, Class<T> type) {
        return NodeUtil.findNodeChildren(parent).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    /** It stands where an iterator's record has the {@code next} method. */
    private static final class Cursor {
        final JSObject object;
        final Shape shape;
        final TruffleString[] keys;
        int index;

        Cursor(JSObject object, TruffleString[] keys) {
            this.object = object;
            this.keys = keys;
            shape = object.getShape();
        }
    }

    private static final class Start extends GetIteratorUnaryNode {
        /** Leaving a loop early looks here for a {@code return} method. */
        @CompilationFinal
        private @Nullable JSObject noMethods;

        @Child
        private @Nullable EnumerateNode enumerate;

        @Child
        private @Nullable GetIteratorNode getIterator;

        Start(JavaScriptNode object) {
            super(object);
        }

        @Override
        public IteratorRecord execute(VirtualFrame frame) {
            Object value = objectNode.execute(frame);
            TruffleString[] keys = value instanceof JSOrdinaryObject object ? allKeysOf(object, getJSContext()) : null;
            if (keys != null) {
                if (noMethods == null) {
                    CompilerDirectives.transferToInterpreterAndInvalidate();
                    noMethods = JSOrdinary.createWithNullPrototype(getJSContext());
                }
                return IteratorRecord.create(noMethods, new Cursor((JSObject) value, keys));
            }
            if (enumerate == null || getIterator == null) {
                CompilerDirectives.transferToInterpreterAndInvalidate();
                enumerate = insert(EnumerateNode.create(getJSContext(), false, false));
                getIterator = insert(GetIteratorNode.create());
            }
            return getIterator.execute(null, enumerate.execute(value));
        }

        /** Null unless its shape has them all. */
        @TruffleBoundary
        private static TruffleString @Nullable [] allKeysOf(JSOrdinaryObject object, JSContext context) {
            RecentShapeData recent = (RecentShapeData) context.getShapeDataMap();
            for (JSDynamicObject above = object.getPrototypeOf();
                    above != Null.instance;
                    above = above.getPrototypeOf()) {
                if (!isAllInShape(above) || recent.enumerableKeys(above.getShape()).length > 0) {
                    return null;
                }
            }
            return isAllInShape(object) ? recent.enumerableKeys(object.getShape()) : null;
        }

        /** The object's own method of this name says yes even after the object has become a dictionary. */
        private static boolean isAllInShape(JSDynamicObject object) {
            return JSObject.getJSClass(object).hasOnlyShapeProperties(object);
        }

        @Override
        protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
            return new Start(cloneUninitialized(objectNode, tags));
        }
    }

    private static final class Step extends JavaScriptNode {
        @Child
        private JavaScriptNode record;

        @Child
        private JavaScriptNode engines;

        @Child
        private @Nullable CreateIterResultObjectNode result;

        private final BranchProfile isEngines = BranchProfile.create();
        private final BranchProfile hasChanged = BranchProfile.create();

        Step(JavaScriptNode record, JavaScriptNode engines) {
            this.record = record;
            this.engines = engines;
        }

        @Override
        public Object execute(VirtualFrame frame) {
            if (!(((IteratorRecord) record.execute(frame)).getNextMethod() instanceof Cursor cursor)) {
                isEngines.enter();
                return engines.execute(frame);
            }
            if (result == null) {
                CompilerDirectives.transferToInterpreterAndInvalidate();
                result = insert(CreateIterResultObjectNode.create(getJSContext()));
            }
            if (cursor.object.getShape() != cursor.shape) {
                hasChanged.enter();
                cursor.index = nextPresent(cursor.object, cursor.keys, cursor.index);
            }
            boolean isDone = cursor.index == cursor.keys.length;
            return result.execute(isDone ? Undefined.instance : cursor.keys[cursor.index++], isDone);
        }

        /** As in V8, a key is passed over only if the object no longer has it. */
        @TruffleBoundary
        private static int nextPresent(JSObject object, TruffleString[] keys, int from) {
            int index = from;
            while (index < keys.length && !JSObject.hasProperty(object, keys[index])) {
                index++;
            }
            return index;
        }

        @Override
        protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
            return new Step(cloneUninitialized(record, tags), cloneUninitialized(engines, tags));
        }
    }
}
