package dev.gyre.engine.typescript;

import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.enums.Swc4jImportsNotUsedAsValues;
import com.caoccao.javet.swc4j.enums.Swc4jMediaType;
import com.caoccao.javet.swc4j.enums.Swc4jModuleKind;
import com.caoccao.javet.swc4j.enums.Swc4jParseMode;
import com.caoccao.javet.swc4j.enums.Swc4jSourceMapOption;
import com.caoccao.javet.swc4j.exceptions.Swc4jCoreException;
import com.caoccao.javet.swc4j.options.Swc4jOptions;
import com.caoccao.javet.swc4j.options.Swc4jParseOptions;
import com.caoccao.javet.swc4j.options.Swc4jTranspileOptions;
import com.caoccao.javet.swc4j.outputs.Swc4jParseOutput;
import com.caoccao.javet.swc4j.outputs.Swc4jTranspileOutput;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls to swc. Its parser recurses in native code, where an overflow ends the JVM, so callers need a deep stack. */
public final class Swc {
    public static final String VERSION = "1.3.0";

    /** JavaScript, and its source map as JSON. */
    public record Output(String code, String map) {}

    private static final Pattern PLACED = Pattern.compile("(?s)(.*?) at file:///main\\.js:(\\d+):(\\d+).*");

    private static final Pattern MAY_HAVE_USING = Pattern.compile("\\busing\\s");

    private Swc() {}

    public static void load() throws IOException {
        SwcLibrary.load();
    }

    /** Puts spaces in the place of types, so that every line and column stays as it is. */
    public static String strip(String text) throws IOException, ReflectiveOperationException {
        return new TypeStripper(text).strip(parse(text, Swc4jMediaType.TypeScript));
    }

    /** Rewrites the {@code using} declarations of JavaScript. Every line stays where it is. */
    public static String lowerUsing(String text) throws IOException, ReflectiveOperationException {
        return new UsingLowering(text).lower(parse(text, Swc4jMediaType.JavaScript));
    }

    /**
     * Writes new code. JSX becomes calls of {@code react/jsx-runtime}, unless a comment in the file says otherwise.
     *
     * @param keepsImports false to drop the imported names that are used only as types
     */
    public static Output transform(String text, boolean hasTypes, boolean hasJsx, boolean keepsImports)
            throws IOException, ReflectiveOperationException {
        Swc4jMediaType typed = hasJsx ? Swc4jMediaType.Tsx : Swc4jMediaType.TypeScript;
        Swc4jMediaType plain = hasJsx ? Swc4jMediaType.Jsx : Swc4jMediaType.JavaScript;
        Swc4jMediaType type = hasTypes ? typed : plain;
        String lowered = MAY_HAVE_USING.matcher(text).find() ? new UsingLowering(text).lower(parse(text, type)) : text;
        Swc4jTranspileOptions options = new Swc4jTranspileOptions()
                .setMediaType(type)
                // This decides only what `import x = require()` and `export =` become.
                .setModuleKind(Swc4jModuleKind.Cjs)
                .setImportsNotUsedAsValues(
                        keepsImports ? Swc4jImportsNotUsedAsValues.Preserve : Swc4jImportsNotUsedAsValues.Remove)
                .setVerbatimModuleSyntax(keepsImports)
                // As a bundler would. The engine cannot parse a decorator before `export`.
                .setUseDecoratorsProposal(!keepsImports)
                .setTransformJsx(hasJsx)
                .setJsxAutomatic(hasJsx)
                .setJsxImportSource(hasJsx ? "react" : null)
                .setKeepComments(true)
                .setInlineSources(true)
                .setSourceMap(Swc4jSourceMapOption.Separate);
        Swc4jTranspileOutput output = (Swc4jTranspileOutput) call("coreTranspile", lowered, options);
        return new Output(output.getCode(), output.getSourceMap());
    }

    private static ISwc4jAst parse(String text, Swc4jMediaType type) throws IOException, ReflectiveOperationException {
        Swc4jParseOptions options = new Swc4jParseOptions().setMediaType(type).setCaptureAst(true);
        return ((Swc4jParseOutput) call("coreParse", StandIn.of(text), options)).getProgram();
    }

    private static Object call(String function, String text, Swc4jOptions options)
            throws IOException, ReflectiveOperationException {
        try {
            return SwcLibrary.call(function, text, options.setParseMode(Swc4jParseMode.Program));
        } catch (Swc4jCoreException refusal) {
            String message = String.valueOf(refusal.getMessage());
            Matcher placed = PLACED.matcher(message);
            if (!placed.matches()) {
                throw RefusedSyntax.invalid(message, 0);
            }
            int lineStart = 0;
            for (int line = Integer.parseInt(placed.group(2)); line > 1; line--) {
                lineStart = text.indexOf('\n', lineStart) + 1;
            }
            int position = lineStart + Integer.parseInt(placed.group(3)) - 1;
            throw RefusedSyntax.invalid(placed.group(1), Math.min(position, text.length()));
        }
    }
}
