package dev.gyre.js.internal.host;

import dev.gyre.engine.ScriptError;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a runtime's scripts may reach. A check throws {@link #denied} if they may not. Any thread may ask. */
public interface Permissions {
    /** The command line's: everything. */
    Permissions ALL = new Permissions() {
        @Override
        public void checkFile(Path path, Access access) {}

        @Override
        public void checkNetwork(String host, InetSocketAddress address) {}

        @Override
        public void checkSymbolicLink(Path link) {}

        @Override
        public void checkSignals() {}
    };

    enum Access {
        READ,
        WRITE
    }

    /** The path is absolute, but may hold {@code ..} and symbolic links. */
    void checkFile(Path path, Access access);

    /** What must be held from {@link #checkFile} to the use of the path. Null if no path is ever refused. */
    default @Nullable PathLock pathLock() {
        return null;
    }

    /** Before a script makes a symbolic link. */
    void checkSymbolicLink(Path link);

    /** Hears what the system's resolver gave for a name. */
    default void resolved(String host, List<InetAddress> addresses) {}

    /** Before a name is looked up (the address is then unresolved), and before each connect or listen. */
    void checkNetwork(String host, InetSocketAddress address);

    /** Before a script listens for a signal or sends one. */
    void checkSignals();

    static RuntimeException denied(String permission, String resource) {
        return ScriptError.of(
                        "ERR_ACCESS_DENIED",
                        "Access to this API has been restricted: " + permission + " " + resource + remedy(permission))
                .with("permission", permission)
                .with("resource", resource);
    }

    private static String remedy(String permission) {
        String grant = switch (permission) {
            case "FileSystemRead" -> "allowRead";
            case "FileSystemWrite" -> "allowWrite";
            case "Net" -> "allowNetwork";
            case "Signals" -> "allowSignals";
            case "ChildProcess" -> "allowChildProcesses";
            case "JavaClass" -> "allowClass";
            default -> null;
        };
        return grant == null ? "" : ". The host can grant it with RuntimeBuilder." + grant + ".";
    }
}
