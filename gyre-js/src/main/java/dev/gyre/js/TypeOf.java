package dev.gyre.js;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Names a generic type, which a {@link Class} cannot: {@code new TypeOf<List<User>>() {}}. */
@SuppressWarnings("UnusedTypeParameter") // It is read by reflection.
public abstract class TypeOf<T extends @Nullable Object> {
    protected TypeOf() {}

    final Type type() {
        return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
    }
}
