package dev.gyre.js;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** A request that a script's {@code fetch} is about to send. Header names are in lower case. */
public record FetchRequest(String method, URI uri, Map<String, String> headers) {
    public FetchRequest {
        headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
    }

    public FetchRequest withUri(URI other) {
        return new FetchRequest(method, other, headers);
    }

    public FetchRequest withHeader(String name, String value) {
        Map<String, String> changed = new LinkedHashMap<>(headers);
        changed.put(name.toLowerCase(Locale.ROOT), value);
        return new FetchRequest(method, uri, changed);
    }
}
