package dev.gyre.io;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failed operation on a file or socket, described as Node describes it. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class SystemException extends IOException {
    private static final long serialVersionUID = 1;

    private final Errno errno;
    private final String syscall;
    private final LinkedHashMap<String, Object> details = new LinkedHashMap<>();

    public SystemException(String message, Errno errno, String syscall, @Nullable Throwable cause) {
        super(message, cause);
        this.errno = errno;
        this.syscall = syscall;
    }

    /**
     * For example {@code ENOENT: no such file or directory, open 'a.txt'}.
     *
     * @hidden
     */
    public static SystemException ofFile(
            Errno errno, String syscall, @Nullable String path, @Nullable String dest, @Nullable Throwable cause) {
        String message = errno + ": " + errno.description() + ", " + syscall
                + (path == null ? "" : " '" + path + "'")
                + (dest == null ? "" : " -> '" + dest + "'");
        return new SystemException(message, errno, syscall, cause)
                .with("path", path)
                .with("dest", dest);
    }

    /**
     * Adds a detail such as {@code path}, {@code address} or {@code port}, unless it is null.
     *
     * @hidden
     */
    public SystemException with(String name, @Nullable Object value) {
        if (value != null) {
            details.put(name, value);
        }
        return this;
    }

    public Errno errno() {
        return errno;
    }

    public String syscall() {
        return syscall;
    }

    /** What was operated on, under the names of Node's error properties. */
    public Map<String, Object> details() {
        return Collections.unmodifiableMap(details);
    }
}
