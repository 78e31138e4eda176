package dev.gyre.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.AtomicsBuiltins;
import com.oracle.truffle.js.builtins.ConstructorBuiltins;
import com.oracle.truffle.js.builtins.DateFunctionBuiltins;
import com.oracle.truffle.js.builtins.DatePrototypeBuiltins;
import com.oracle.truffle.js.builtins.FinalizationRegistryPrototypeBuiltins;
import com.oracle.truffle.js.builtins.JSBuiltinsContainer;
import com.oracle.truffle.js.builtins.intl.DateTimeFormatPrototypeBuiltins;
import com.oracle.truffle.js.builtins.intl.LocalePrototypeBuiltins;
import com.oracle.truffle.js.builtins.intl.NumberFormatPrototypeBuiltins;
import com.oracle.truffle.js.builtins.json.JSONBuiltins;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.BuiltinNodeFactory;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;

/**
 * The engine's built-in functions that fail or answer otherwise where V8 works, or that tools must hear. Each keeps its identity and gets
 * another body, in every realm of the engine, which is built when it is first called.
 */
enum Corrections {
    ATOMICS_NOTIFY(AtomicsBuiltins.BUILTINS, "notify"),
    DATE(ConstructorBuiltins.BUILTINS, "Date"),
    DATE_NOW(DateFunctionBuiltins.BUILTINS, "now"),
    DATE_TEXT(DatePrototypeBuiltins.BUILTINS, "toString"),
    TIME_TEXT(DatePrototypeBuiltins.BUILTINS, "toTimeString"),
    LOCALE_TEXT(DatePrototypeBuiltins.BUILTINS, "toLocaleString"),
    LOCALE_DATE_TEXT(DatePrototypeBuiltins.BUILTINS, "toLocaleDateString"),
    LOCALE_TIME_TEXT(DatePrototypeBuiltins.BUILTINS, "toLocaleTimeString"),
    DATE_FORMAT(ConstructorBuiltins.BUILTINS, "DateTimeFormat"),
    DATE_FORMAT_OPTIONS(DateTimeFormatPrototypeBuiltins.BUILTINS, "resolvedOptions"),
    HOUR_CYCLES(LocalePrototypeBuiltins.BUILTINS, "getHourCycles"),
    NUMBER_RANGE_PARTS(NumberFormatPrototypeBuiltins.BUILTINS, "formatRangeToParts"),
    UNREGISTER(FinalizationRegistryPrototypeBuiltins.BUILTINS, "unregister"),
    JSON_PARSE(JSONBuiltins.BUILTINS, "parse"),
    JSON_STRINGIFY(JSONBuiltins.BUILTINS, "stringify");

    @SuppressWarnings("ImmutableEnumChecker") // The engine never changes it.
    private final JSBuiltin engines;

    Corrections(JSBuiltinsContainer owner, String name) {
        engines = owner.lookupFunctionByKey(Strings.constant(name));
    }

    /** No script may have run on the engine yet. */
    static void install(JSContext context) {
        for (Corrections each : values()) {
            replaceBody(
                    context,
                    each.engines,
                    new Factory(each, false, false),
                    new Factory(each, true, false),
                    new Factory(each, true, true));
        }
    }

    static void replaceBody(
            JSContext context,
            JSBuiltin old,
            BuiltinNodeFactory call,
            BuiltinNodeFactory construct,
            BuiltinNodeFactory constructForSubclass) {
        JSBuiltin corrected = new JSBuiltin(
                null,
                old.getName(),
                old.getKey(),
                old.getLength(),
                old.getAttributeFlags(),
                old.getECMAScriptVersion(),
                false,
                call,
                old.isConstructor() ? construct : null,
                old.hasNewTargetConstructor() ? constructForSubclass : null,
                false);
        Internals.FUNCTION_INITIALIZER.set(old.createFunctionData(context), corrected);
    }

    private record Factory(Corrections which, boolean isNew, boolean hasNewTarget) implements BuiltinNodeFactory {
        @Override
        public Object createObject(JSContext context, JSBuiltin corrected) {
            JSBuiltinNode body = JSBuiltinNode.createBuiltin(context, which.engines, isNew, hasNewTarget);
            if (which == DATE_NOW || (which == DATE && isNew)) {
                return new ClockReads.Reader(context, corrected, body);
            }
            if (which == JSON_STRINGIFY) {
                DeepJson.deepen(body);
            }
            return new Body(context, corrected, this, body);
        }
    }

    private static final class Body extends JSBuiltinNode {
        private final Factory kind;

        @Child
        private JSBuiltinNode engines;

        Body(JSContext context, JSBuiltin corrected, Factory kind, JSBuiltinNode engines) {
            super(context, corrected);
            this.kind = kind;
            this.engines = engines;
        }

        @Override
        public JavaScriptNode[] getArguments() {
            return engines.getArguments();
        }

        @Override
        public Object execute(VirtualFrame frame) {
            if (kind.which() == JSON_STRINGIFY) {
                return engines.execute(frame);
            }
            return kind.which() == JSON_PARSE ? parse(frame) : correct(frame.materialize());
        }

        private Object parse(VirtualFrame frame) {
            Args args = new Args(frame.getArguments());
            Object value = Engines.SPEED_PATCHES && args.get(0) instanceof TruffleString text && args.isAbsent(1)
                    ? QuickJson.parse(getRealm(), text)
                    : null;
            return value != null ? value : DeepJson.parse(engines, frame);
        }

        @TruffleBoundary(transferToInterpreterOnException = false)
        private Object correct(MaterializedFrame frame) {
            Args args = new Args(frame.getArguments());
            return switch (kind.which()) {
                case ATOMICS_NOTIFY -> {
                    // The engine wraps the count round, so Infinity would wake nobody. A cast stops at the largest int.
                    if (args.get(2) != Js.UNDEFINED) {
                        JSArguments.setUserArgument(frame.getArguments(), 2, (int) JSRuntime.toDouble(args.get(2)));
                    }
                    yield engines.execute(frame);
                }
                case DATE, DATE_TEXT, TIME_TEXT ->
                    IntlAnswers.withZoneName(getRealm(), engines.execute(frame), args.receiver());
                case DATE_FORMAT_OPTIONS -> IntlAnswers.withCanonicalZone(engines.execute(frame));
                case HOUR_CYCLES -> IntlAnswers.hourCycles(engines, frame);
                case NUMBER_RANGE_PARTS -> IntlAnswers.rangeParts(engines, frame);
                case UNREGISTER -> {
                    engines.execute(frame);
                    yield Registrations.unregister(args.receiver(), args.get(0));
                }
                default -> IntlAnswers.allowingShortZone(engines, frame, kind.hasNewTarget() ? 2 : 1);
            };
        }
    }
}
