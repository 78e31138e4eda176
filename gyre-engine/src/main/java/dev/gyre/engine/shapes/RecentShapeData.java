package dev.gyre.engine.shapes;

import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.objects.JSShape;
import com.oracle.truffle.js.runtime.objects.JSShapeData;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cache in front of the engine's weak map of key lists, for {@code Object.keys} and {@link KeyLoops}. */
public final class RecentShapeData extends AbstractMap<Shape, JSShapeData> {
    private static final int SLOTS = 512;

    private record Slot(Object shape, JSShapeData data) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Keys(Shape shape, TruffleString[] keys) {}

    private final Map<Shape, JSShapeData> all;
    private final @Nullable Slot[] slots = new Slot[SLOTS];
    private final @Nullable Keys[] keys = new Keys[SLOTS];

    public RecentShapeData(Map<Shape, JSShapeData> all) {
        this.all = all;
    }

    @Override
    public @Nullable JSShapeData get(Object shape) {
        int index = indexOf(shape);
        Slot slot = slots[index];
        if (slot != null && slot.shape() == shape) {
            return slot.data();
        }
        JSShapeData data = all.get(shape);
        if (data != null) {
            slots[index] = new Slot(shape, data);
        }
        return data;
    }

    /** The caller must not change the array. */
    TruffleString[] enumerableKeys(Shape shape) {
        int index = indexOf(shape);
        Keys known = keys[index];
        if (known == null || known.shape() != shape) {
            known = new Keys(shape, JSShape.getEnumerablePropertyNames(shape).toArray(new TruffleString[0]));
            keys[index] = known;
        }
        return known.keys();
    }

    private static int indexOf(Object shape) {
        return System.identityHashCode(shape) & (SLOTS - 1);
    }

    @Override
    public @Nullable JSShapeData putIfAbsent(Shape shape, JSShapeData data) {
        return all.putIfAbsent(shape, data);
    }

    @Override
    public Set<Entry<Shape, JSShapeData>> entrySet() {
        return all.entrySet();
    }
}
