package dev.gyre.js.engine;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.parser.GraalJSParserHelper;
import com.oracle.truffle.js.parser.JavaScriptTranslator;
import com.oracle.truffle.js.parser.env.Environment;
import com.oracle.truffle.js.parser.env.GlobalEnvironment;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * Makes modules that see the top-level {@code let}, {@code const} and {@code class} of a page's classic scripts, as the
 * language requires. GraalJS by itself looks only at the global object from a module.
 */
public final class PageModules {
    private PageModules() {}

    public static EsModule ofSource(Realm realm, EsModules modules, String name, String text) {
        // The usual way reports syntax errors, and knows where imports go.
        JSModuleRecord usual = (JSModuleRecord) modules.ofSource(name, text).record;
        JSModuleData code = translateInGlobalScope(realm.context, usual.getSource());
        return new EsModule(realm, new JSModuleRecord(code, usual.getModuleLoader()));
    }

    private static JSModuleData translateInGlobalScope(JSContext context, Source source) {
        NodeFactory factory = NodeFactory.getInstance(context);
        FunctionNode tree = GraalJSParserHelper.parseModule(
                context, source, context.getParserOptions().withStrict(true));
        JSModuleData code = new JSModuleData(tree.getModule(), context, source);
        try {
            Constructor<JavaScriptTranslator> translator = JavaScriptTranslator.class.getDeclaredConstructor(
                    NodeFactory.class,
                    JSContext.class,
                    Source.class,
                    int.class,
                    Environment.class,
                    boolean.class,
                    ScriptOrModule.class);
            Method translate = JavaScriptTranslator.class.getDeclaredMethod(
                    "translateModule", FunctionNode.class, JSModuleData.class);
            translator.setAccessible(true);
            translate.setAccessible(true);
            Environment globals = new GlobalEnvironment(null, factory, context);
            translate.invoke(translator.newInstance(factory, context, source, 0, globals, true, code), tree, code);
            return code;
        } catch (ReflectiveOperationException error) {
            throw new LinkageError("This is not the version of GraalJS that Gyre was built for.", error);
        }
    }
}
