package dev.gyre.engine;

import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import java.util.function.Supplier;

/** Compiles a program's own text for one realm. A syntax error is thrown as a script's error. */
public final class UserCode {
    private static final String COMMONJS_PARAMETERS = "exports, require, module, __filename, __dirname";

    private final Realm realm;
    private final String parameters;

    public UserCode(Realm realm) {
        this(realm, COMMONJS_PARAMETERS);
    }

    /** @param parameters what a CommonJS file's function takes */
    public UserCode(Realm realm, String parameters) {
        this.realm = realm;
        this.parameters = parameters;
    }

    /** The function that a CommonJS file is the body of. */
    public Object commonJsFunction(String filename, String text) {
        SourceMaps.of(realm).loaded(filename, text);
        return commonJs(filename, text).code().run(realm.js);
    }

    public CommonJsExports commonJsExports(String filename, String text) {
        return CommonJsExports.of(commonJs(filename, text).tree());
    }

    /** Runs text in the global scope, and returns the value of its last statement. */
    public Object runScript(String name, String text) {
        return script(name, text).code().run(realm.js);
    }

    /** Whether text that might be CommonJS can only be an ES module. */
    public boolean isModuleNotCommonJs(String filename, String url, String text) {
        return isModuleNot(() -> commonJs(filename, text), url, text);
    }

    public boolean isModuleNotScript(String name, String url, String text) {
        return isModuleNot(() -> script(name, text), url, text);
    }

    public Object parseJson(String text) {
        return realm.call(realm.js.getJsonParseFunctionObject(), text);
    }

    private boolean isModuleNot(Runnable parseOtherwise, String url, String text) {
        try {
            parseOtherwise.run();
            return false;
        } catch (JSException otherwise) {
            try {
                module(url, text);
                return true;
            } catch (JSException asModule) {
                // The reading that got further is the one that the author meant.
                throw isFurther(asModule, otherwise) ? asModule : otherwise;
            }
        }
    }

    private static boolean isFurther(JSException one, JSException other) {
        SourceSection first = ErrorValues.syntaxErrorLocation(one);
        SourceSection second = ErrorValues.syntaxErrorLocation(other);
        return first != null && second != null && first.getCharIndex() > second.getCharIndex();
    }

    JSModuleData module(String url, String text) {
        SourceMaps.of(realm).loaded(url, text);
        return shared("module", url, text, JSModuleData.class, () -> Parsing.module(realm.context, url, text));
    }

    private Parsing.Script script(String name, String text) {
        return shared("script", name, text, Parsing.Script.class, () -> Parsing.script(realm.context, name, text));
    }

    private Parsing.Script commonJs(String filename, String text) {
        return shared(
                parameters,
                filename,
                text,
                Parsing.Script.class,
                () -> Parsing.function(realm.context, filename, parameters, text));
    }

    private <T> T shared(String kind, String name, String text, Class<T> type, Supplier<T> parse) {
        return realm.code.parsed.get(new ParseCache.Key(kind, name), text, type, parse);
    }
}
