package dev.gyre.engine;

import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.nodes.function.ClassDefinitionNode;
import com.oracle.truffle.js.nodes.promise.CreateResolvingFunctionNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSAgentWaiterList.WaiterRecord;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFinalizationRegistryObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyMemoryObject;
import com.oracle.truffle.runtime.EngineData;
import com.oracle.truffle.runtime.OptimizedCallTarget;
import com.oracle.truffle.runtime.OptimizedTruffleRuntime;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/** Every private member of GraalJS that Gyre uses. The engine's version is pinned for their sake. */
public enum Internals {
    /** Replaced, so that promise jobs go to the loop. */
    JOB_QUEUE(JSAgent.class, "promiseJobsQueue"),
    /** Cleared, so that a timer of the loop ends an {@code Atomics.waitAsync}. */
    WAITER_TIMEOUT(WaiterRecord.class, "timeout"),
    /** Replaced by {@link GuardedSyntax}. */
    NODE_FACTORY(JSContext.class, "nodeFactory"),
    /** Replaced, for the built-in functions that {@link Corrections} lists. */
    FUNCTION_INITIALIZER(JSFunctionData.class, "lazyInit"),
    /** Set, since the engine's setter refuses some zones that {@code TZ} may name. */
    LOCAL_ZONE(JSRealm.class, "localTimeZone"),
    /** Replaced by {@link Registrations}. */
    REGISTRATIONS(JSFinalizationRegistryObject.class, "cells"),
    /** Wrapped in a cache. */
    KEY_LISTS(JSContext.class, "shapeDataMap"),
    /** Replaced, for {@link LastingKeys}. */
    BRAND_SETTER(ClassDefinitionNode.class, "setPrivateBrandNode"),
    /** Replaced by one that the shared engine's realms share. */
    REGEX_CACHE(JSRealm.class, "compiledRegexCache"),
    /** Set to a plain buffer over the memory's array. */
    WASM_BUFFER(JSWebAssemblyMemoryObject.class, "bufferObject"),
    // Gyre's then makes these two lists smaller.
    FULFIL_REACTIONS(JSPromiseObject.class, "promiseFulfillReactions"),
    REJECT_REACTIONS(JSPromiseObject.class, "promiseRejectReactions"),
    // The rest say what a promise job will run, and from which line.
    REACTION_KEY(PromiseReactionJobNode.class, "REACTION_KEY"),
    THEN_KEY(CreateResolvingFunctionNode.class, "THEN_KEY"),
    ASYNC_TARGET_KEY(AbstractAwaitNode.class, "ASYNC_TARGET"),
    ASYNC_FRAME_KEY(AbstractAwaitNode.class, "ASYNC_CONTEXT"),
    AWAIT_STATE_SLOT(AbstractAwaitNode.class, "stateSlot");

    static final String VERSION = "25.0.4";

    private final Class<?> owner;
    private final String name;

    Internals(Class<?> owner, String name) {
        this.owner = owner;
        this.name = name;
    }

    /** Fails now, and not in the middle of a program, if this engine lacks any of them. */
    static void checkAll() {
        for (Internals each : values()) {
            each.field();
        }
    }

    /** The target is null for a static field. */
    Object get(@Nullable Object target) {
        try {
            return field().get(target);
        } catch (IllegalAccessException error) {
            throw wrongVersion(owner, name, error);
        }
    }

    /** Sets the field, even if it is final. */
    void set(Object target, Object value) {
        set(owner, name, target, value);
    }

    /** For the fields that {@link Wasm} lists, which are checked when a program first uses WebAssembly. */
    static void setInRealm(JSRealm realm, String name, Object value) {
        set(JSRealm.class, name, realm, value);
    }

    /** Any other way to make a function loads the compiler. It needs Truffle's optimising runtime. */
    public static OptimizedCallTarget callTargetWithoutCompiler(EngineData engine) {
        String name = "createInitializationCallTarget";
        try {
            Method create = OptimizedTruffleRuntime.class.getDeclaredMethod(name, EngineData.class);
            create.setAccessible(true);
            return (OptimizedCallTarget) create.invoke(OptimizedTruffleRuntime.getRuntime(), engine);
        } catch (ReflectiveOperationException error) {
            throw wrongVersion(OptimizedTruffleRuntime.class, name, error);
        }
    }

    private static void set(Class<?> owner, String name, Object target, Object value) {
        try {
            find(owner, name).set(target, value);
        } catch (IllegalAccessException | IllegalArgumentException error) {
            throw wrongVersion(owner, name, error);
        }
    }

    VarHandle handle() {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).unreflectVarHandle(field());
        } catch (IllegalAccessException error) {
            throw wrongVersion(owner, name, error);
        }
    }

    private Field field() {
        return find(owner, name);
    }

    static Field find(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException | RuntimeException error) {
            throw wrongVersion(owner, name, error);
        }
    }

    private static LinkageError wrongVersion(Class<?> owner, String name, Exception cause) {
        // The engine's jar does not say its version, except in its name.
        CodeSource jar = owner.getProtectionDomain().getCodeSource();
        return new LinkageError(
                "Gyre needs GraalJS " + VERSION + " on the class path. It cannot reach " + owner.getSimpleName() + "."
                        + name + " in " + (jar == null ? "the one that it found" : jar.getLocation()),
                cause);
    }
}
