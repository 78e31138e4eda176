package dev.gyre.js.internal.web.url;

import dev.gyre.io.internal.dns.Ipv4Text;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A URL record of the URL Standard, with its parser. Every part is kept percent-encoded. */
final class Url {
    String scheme = "";
    String username = "";
    String password = "";

    @Nullable
    String host;

    int port = -1;
    String path = "";
    boolean hasOpaquePath;

    @Nullable
    String query;

    @Nullable
    String fragment;

    /** Null if the text is not a URL. */
    static @Nullable Url parse(String input, @Nullable Url base) {
        String text = withoutLineBreaks(input.trim());
        int hash = indexOfAny(text, "#");
        int question = Math.min(indexOfAny(text, "?"), hash);
        int schemeEnd = schemeEnd(text);
        Url url = new Url();
        if (schemeEnd > 0) {
            url.scheme = text.substring(0, schemeEnd).toLowerCase(Locale.ROOT);
        } else if (base != null && (!base.hasOpaquePath || text.startsWith("#"))) {
            url.scheme = base.scheme;
        } else {
            return null;
        }
        boolean usesBase = base != null && (schemeEnd < 0 || (url.isSpecial() && url.scheme.equals(base.scheme)));
        String body = url.withForwardSlashes(text.substring(schemeEnd + 1, question));
        if (!(url.isFile() ? url.readFile(body, usesBase ? base : null) : url.read(body, usesBase ? base : null))) {
            return null;
        }
        if (url.hasOpaquePath && question < text.length() && url.path.endsWith(" ")) {
            url.path = url.path.substring(0, url.path.length() - 1) + "%20";
        }
        if (question < hash) {
            url.setQuery(text.substring(question + 1, hash));
        }
        url.fragment = hash < text.length() ? Percent.FRAGMENT.encode(text.substring(hash + 1)) : null;
        return url;
    }

    private boolean read(String body, @Nullable Url base) {
        if (body.startsWith("//") || (base == null && isSpecial())) {
            int start = isSpecial() ? 0 : 2;
            while (isSpecial() && body.startsWith("/", start)) {
                start++;
            }
            int slash = body.indexOf('/', start);
            int end = slash < 0 ? body.length() : slash;
            setPath(body.substring(end));
            return readAuthority(body.substring(start, end));
        }
        if (base != null) {
            username = base.username;
            password = base.password;
            host = base.host;
            port = base.port;
            resolve(body, base);
        } else if (body.startsWith("/")) {
            setPath(body);
        } else {
            hasOpaquePath = true;
            path = Percent.CONTROLS.encode(body);
        }
        return true;
    }

    private boolean readFile(String body, @Nullable Url base) {
        host = "";
        if (body.startsWith("//")) {
            String rest = body.substring(2);
            int end = startsWithDrive(rest) ? 0 : indexOfAny(rest, "/");
            setPath(rest.substring(end));
            return setHostname(rest.substring(0, end));
        }
        if (base != null) {
            host = base.host;
        }
        if (base == null || startsWithDrive(body)) {
            setPath(body);
        } else if (body.startsWith("/")
                && !startsWithDrive(body.substring(1))
                && startsWithDrive(base.path.substring(1))) {
            appendSegments(base.path.substring(0, 3), body.substring(1));
        } else {
            resolve(body, base);
        }
        return true;
    }

    private void resolve(String body, Url base) {
        if (body.isEmpty()) {
            path = base.path;
            hasOpaquePath = base.hasOpaquePath;
            query = base.query;
        } else if (body.startsWith("/")) {
            setPath(body);
        } else {
            appendSegments(base.path.substring(0, parentLength(new StringBuilder(base.path))), body);
        }
    }

    private boolean readAuthority(String authority) {
        int at = authority.lastIndexOf('@');
        if (at >= 0) {
            int colon = Math.min(indexOfAny(authority, ":"), at);
            username = Percent.USERINFO.encode(authority.substring(0, colon));
            password = Percent.USERINFO.encode(authority.substring(Math.min(colon + 1, at), at));
        }
        String hostAndPort = authority.substring(at + 1);
        int colon = portColon(hostAndPort);
        if (colon == 0 && !authority.isEmpty()) {
            return false;
        }
        return setHostname(hostAndPort.substring(0, colon))
                && (colon + 1 >= hostAndPort.length() || setPort(hostAndPort.substring(colon + 1)));
    }

    /** The index of the first colon outside brackets, or the length. */
    static int portColon(String text) {
        int colon = text.indexOf(':', text.startsWith("[") ? Math.max(text.indexOf(']'), 0) : 0);
        return colon < 0 ? text.length() : colon;
    }

    boolean setHostname(String text) {
        String parsed = text.isEmpty() && isFile() ? "" : Hosts.parse(text, isSpecial());
        if (parsed != null) {
            host = isFile() && parsed.equals("localhost") ? "" : parsed;
        }
        return parsed != null;
    }

    boolean setPort(String digits) {
        long number = Ipv4Text.digits(digits, 10);
        boolean isValid = !digits.isEmpty() && number >= 0 && number <= 0xffff;
        if (isValid) {
            port = number == defaultPort(scheme) ? -1 : (int) number;
        }
        return isValid;
    }

    void setQuery(String text) {
        query = (isSpecial() ? Percent.SPECIAL_QUERY : Percent.QUERY).encode(text);
    }

    void setPath(String text) {
        path = "";
        if (!text.isEmpty() || isSpecial()) {
            appendSegments("", text.startsWith("/") ? text.substring(1) : text);
        }
    }

    private void appendSegments(String parent, String text) {
        String encoded = Percent.PATH.encode(text);
        if (!isFile() && !mayHaveDotSegment(encoded)) {
            path = parent + "/" + encoded;
            return;
        }
        StringBuilder result = new StringBuilder(parent);
        String[] segments = encoded.split("/", -1);
        for (int index = 0; index < segments.length; index++) {
            String segment = segments[index];
            String dots =
                    segment.length() > 6 ? "" : segment.replace("%2e", ".").replace("%2E", ".");
            if (dots.equals("..")) {
                result.setLength(parentLength(result));
            }
            if (dots.equals(".") || dots.equals("..")) {
                result.append(index == segments.length - 1 ? "/" : "");
            } else if (isFile() && result.isEmpty() && startsWithDrive(segment)) {
                result.append('/').append(segment.charAt(0)).append(':');
            } else {
                result.append('/').append(segment);
            }
        }
        path = result.toString();
    }

    private static boolean mayHaveDotSegment(String segments) {
        return segments.startsWith(".") || segments.contains("/.") || segments.indexOf('%') >= 0;
    }

    private int parentLength(StringBuilder segments) {
        boolean isDrive = isFile() && segments.length() == 3 && startsWithDrive(segments.substring(1));
        return isDrive ? 3 : Math.max(segments.lastIndexOf("/"), 0);
    }

    private static boolean startsWithDrive(String text) {
        return text.length() >= 2
                && isLetter(text.charAt(0))
                && (text.charAt(1) == ':' || text.charAt(1) == '|')
                && (text.length() == 2 || text.charAt(2) == '/');
    }

    private static boolean isLetter(char unit) {
        return unit < 128 && Character.isLetter(unit);
    }

    /** The index of the colon after a scheme, or -1. */
    static int schemeEnd(String text) {
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            if (!isLetter(unit) && (index == 0 || "0123456789+-.".indexOf(unit) < 0)) {
                return index > 0 && unit == ':' ? index : -1;
            }
        }
        return -1;
    }

    /** The length if there is none. */
    static int indexOfAny(String text, String characters) {
        int first = text.length();
        for (int index = 0; index < characters.length(); index++) {
            int found = text.indexOf(characters.charAt(index));
            first = found < 0 ? first : Math.min(first, found);
        }
        return first;
    }

    static String withoutLineBreaks(String text) {
        return text.replace("\t", "").replace("\n", "").replace("\r", "");
    }

    String withForwardSlashes(String text) {
        return isSpecial() ? text.replace('\\', '/') : text;
    }

    static int defaultPort(String scheme) {
        return switch (scheme) {
            case "http", "ws" -> 80;
            case "https", "wss" -> 443;
            case "ftp" -> 21;
            default -> -1;
        };
    }

    static boolean isSpecial(String scheme) {
        return defaultPort(scheme) > 0 || scheme.equals("file");
    }

    boolean isSpecial() {
        return isSpecial(scheme);
    }

    boolean isFile() {
        return scheme.equals("file");
    }

    boolean hasCredentials() {
        return !username.isEmpty() || !password.isEmpty();
    }

    String hostAndPort() {
        return host == null ? "" : port < 0 ? host : host + ":" + port;
    }

    String origin() {
        Url inner = scheme.equals("blob") ? parse(path, null) : null;
        if (inner != null && inner.scheme.startsWith("http")) {
            return inner.origin();
        }
        return defaultPort(scheme) > 0 ? scheme + "://" + hostAndPort() : "null";
    }

    String href() {
        StringBuilder href = new StringBuilder(scheme).append(':');
        if (host != null) {
            href.append("//");
            if (hasCredentials()) {
                href.append(username)
                        .append(password.isEmpty() ? "" : ":")
                        .append(password)
                        .append('@');
            }
            href.append(hostAndPort());
        } else if (path.startsWith("//")) {
            href.append("/.");
        }
        href.append(path);
        if (query != null) {
            href.append('?').append(query);
        }
        return (fragment == null ? href : href.append('#').append(fragment)).toString();
    }
}
