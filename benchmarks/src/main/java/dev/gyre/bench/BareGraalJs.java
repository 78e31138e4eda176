package dev.gyre.bench;

import java.io.File;
import java.io.IOException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;

/** Runs a script on GraalJS as it comes, with nothing of Gyre. */
public final class BareGraalJs {
    private BareGraalJs() {}

    public static void main(String[] args) throws IOException {
        run(args[0]).close();
    }

    public static Context run(String file) throws IOException {
        Context context = Context.newBuilder("js").allowAllAccess(true).build();
        context.eval(Source.newBuilder("js", new File(file)).build());
        return context;
    }
}
