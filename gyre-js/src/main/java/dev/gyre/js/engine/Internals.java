package dev.gyre.js.engine;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;

/** Reaches the few private fields of GraalJS that Gyre needs. The engine's version is pinned for their sake. */
final class Internals {
    private Internals() {}

    static Object constant(Class<?> owner, String name) {
        try {
            return field(owner, name).get(null);
        } catch (ReflectiveOperationException error) {
            throw wrongVersion(error);
        }
    }

    /** Sets a field, even a final one. */
    static void overwrite(Class<?> owner, String name, Object target, Object value) {
        try {
            field(owner, name).set(target, value);
        } catch (ReflectiveOperationException error) {
            throw wrongVersion(error);
        }
    }

    static VarHandle handle(Class<?> owner, String name) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).unreflectVarHandle(field(owner, name));
        } catch (ReflectiveOperationException error) {
            throw wrongVersion(error);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static LinkageError wrongVersion(Exception cause) {
        return new LinkageError("This is not the version of GraalJS that Gyre was built for.", cause);
    }
}
