package dev.gyre.engine;

import com.oracle.truffle.js.runtime.builtins.FinalizationRecord;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * What a {@code FinalizationRegistry} holds. The engine would search its whole list for each {@code unregister} and each
 * callback. This stands in for that list, and shows the engine only the next record whose target has gone.
 */
final class Registrations extends AbstractList<FinalizationRecord> {
    private record Due(int tokenHash, FinalizationRecord cell) {}

    /** By the token's identity hash, since a token is held weakly. No token is {@code undefined}. */
    private final Map<Integer, Set<FinalizationRecord>> byToken = new LinkedHashMap<>();

    private final Deque<Due> due = new ArrayDeque<>();

    private Registrations() {}

    static void install(JSFinalizationRegistryObject registry) {
        Internals.REGISTRATIONS.set(registry, new Registrations());
    }

    static boolean unregister(Object registry, Object token) {
        return ((Registrations) ((JSFinalizationRegistryObject) registry).getCells()).forget(token);
    }

    @Override
    public boolean add(FinalizationRecord cell) {
        int tokenHash = System.identityHashCode(cell.getUnregisterToken().get());
        return byToken.computeIfAbsent(tokenHash, unused -> new LinkedHashSet<>(2))
                .add(cell);
    }

    /** The engine's {@code unregister} is left to check its arguments. */
    @Override
    public Iterator<FinalizationRecord> iterator() {
        return Collections.emptyIterator();
    }

    /** The engine asks only after a collection that took a target, so a search costs no more than that collection did. */
    @Override
    public int size() {
        // A callback may have unregistered one that was due after it.
        while (!due.isEmpty() && !cellsOf(due.element().tokenHash()).contains(get(0))) {
            due.remove();
        }
        if (due.isEmpty()) {
            byToken.forEach((tokenHash, cells) -> cells.stream()
                    .filter(cell -> cell.getWeakRefTarget().refersTo(null))
                    .forEach(cell -> due.add(new Due(tokenHash, cell))));
        }
        return due.isEmpty() ? 0 : 1;
    }

    @Override
    public FinalizationRecord get(int index) {
        return due.element().cell();
    }

    @Override
    public FinalizationRecord remove(int index) {
        Due first = due.remove();
        cellsOf(first.tokenHash()).remove(first.cell());
        dropIfEmpty(first.tokenHash());
        return first.cell();
    }

    private boolean forget(Object token) {
        int tokenHash = System.identityHashCode(token);
        boolean found =
                cellsOf(tokenHash).removeIf(cell -> cell.getUnregisterToken().refersTo(token));
        dropIfEmpty(tokenHash);
        return found;
    }

    private Set<FinalizationRecord> cellsOf(int tokenHash) {
        return byToken.getOrDefault(tokenHash, Collections.emptySet());
    }

    private void dropIfEmpty(int tokenHash) {
        if (cellsOf(tokenHash).isEmpty()) {
            byToken.remove(tokenHash);
        }
    }
}
