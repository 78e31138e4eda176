package dev.gyre.js.internal.web.url;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.text.Idna;
import dev.gyre.js.internal.host.Binding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses and writes URLs and form data. */
public final class UrlBinding implements Binding {
    private static final UrlPart[] PARTS = UrlPart.values();

    /** A program resolves many addresses against one base, which parsing never changes. */
    private String baseText = "";

    private @Nullable Url base;

    @Override
    public void export(Exports exports) {
        exports.function("parse", this::parse);
        exports.function("get", args -> PARTS[args.int32(1)].get(args.handle(0, Url.class)));
        exports.action("set", args -> PARTS[args.int32(1)].set(args.handle(0, Url.class), args.string(2)));
        exports.function("parseForm", args -> parseForm(args.string(0)));
        exports.function("writeForm", args -> writeForm(args.list(0)));
        exports.function("toAscii", args -> Hosts.toAscii(args.string(0)));
        exports.function("toUnicode", args -> Idna.toUnicode(args.string(0)));
    }

    private @Nullable Url parse(Args args) {
        if (args.isAbsent(1)) {
            return Url.parse(args.string(0), null);
        }
        String text = args.string(1);
        if (!text.equals(baseText)) {
            base = Url.parse(text, null);
            baseText = text;
        }
        return base == null ? null : Url.parse(args.string(0), base);
    }

    private static List<String[]> parseForm(String form) {
        List<String[]> pairs = new ArrayList<>();
        String text = form.replace('+', ' ');
        for (int start = 0, end; start < text.length(); start = end + 1) {
            int equals = -1;
            for (end = start; end < text.length() && text.charAt(end) != '&'; end++) {
                equals = equals < 0 && text.charAt(end) == '=' ? end : equals;
            }
            if (end > start) {
                String name = Percent.decode(text.substring(start, equals < 0 ? end : equals));
                pairs.add(new String[] {name, equals < 0 ? "" : Percent.decode(text.substring(equals + 1, end))});
            }
        }
        return pairs;
    }

    private static String writeForm(List<Object> pairs) {
        StringBuilder form = new StringBuilder(64);
        for (Object pair : pairs) {
            List<Object> halves = Js.list(pair);
            form.append(form.isEmpty() ? "" : "&").append(Percent.FORM.encode(Js.string(halves.get(0))));
            form.append('=').append(Percent.FORM.encode(Js.string(halves.get(1))));
        }
        return form.toString();
    }
}
