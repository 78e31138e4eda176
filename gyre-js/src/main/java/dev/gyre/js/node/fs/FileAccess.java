package dev.gyre.js.node.fs;

import dev.gyre.io.fs.internal.CreationMode;
import dev.gyre.io.fs.internal.FileName;
import dev.gyre.js.engine.Js;
import dev.gyre.js.engine.ScriptError;
import dev.gyre.js.host.Host;
import dev.gyre.js.host.Permissions;
import dev.gyre.js.host.Permissions.Access;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** One runtime's view of the file system: how its names become paths, what it may touch, and its umask. */
public final class FileAccess {
    private final Host host;
    private final Permissions permissions;
    private int umask = CreationMode.PROCESS_UMASK;

    private FileAccess(Host host) {
        this.host = host;
        this.permissions = host.permissions();
    }

    public static FileAccess of(Host host) {
        return host.service(FileAccess.class, FileAccess::new);
    }

    /** {@link CreationMode#PROCESS_UMASK} until a script sets its own. */
    public int umask() {
        return umask;
    }

    public void setUmask(int mask) {
        umask = mask;
    }

    CreationMode mode(int bits) {
        return new CreationMode(bits, umask);
    }

    FileName toRead(Object name) {
        return resolve(name, Access.READ);
    }

    FileName toWrite(Object name) {
        return resolve(name, Access.WRITE);
    }

    FileName toReadAndWrite(Object name) {
        FileName file = toRead(name);
        checkWrite(file.path());
        return file;
    }

    private FileName resolve(Object name, Access access) {
        if (Js.isString(name)) {
            String text = Js.string(name);
            if (FileName.isAscii(text)) {
                return new FileName(host.path(text, access), text);
            }
        }
        return resolve(Js.copyOfData(name), access);
    }

    /** {@link Host#path} for a name that the JVM's locale may be unable to spell. */
    FileName resolve(byte[] name, Access access) {
        Path path = host.directory().resolve(FileName.pathOf(name));
        permissions.checkFile(path, access);
        return new FileName(path, new String(name, StandardCharsets.UTF_8));
    }

    /** Any thread may ask. */
    void checkRead(Path path) {
        permissions.checkFile(path, Access.READ);
    }

    /** Any thread may ask. */
    void checkWrite(Path path) {
        permissions.checkFile(path, Access.WRITE);
    }

    boolean mayRead(Path path) {
        try {
            checkRead(path);
            return true;
        } catch (ScriptError denied) {
            return false;
        }
    }

    /** A string if the name is ASCII, and otherwise its bytes, which the script decodes. */
    static Object toScript(Path name) {
        String text = name.toString();
        return FileName.isAscii(text) ? text : FileName.bytesOf(name);
    }
}
