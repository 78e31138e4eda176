package dev.gyre.js.node.fs;

import dev.gyre.io.Errno;
import dev.gyre.io.SystemException;
import dev.gyre.io.fs.internal.Descriptor;
import dev.gyre.io.fs.internal.FileErrors;
import dev.gyre.io.fs.internal.OpenFile;
import dev.gyre.js.host.Host;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * A runtime's open files and directories, by number. The numbers are its own, not the system's. Pool threads add to
 * the table themselves, so that a file which opens as the runtime ends is still closed.
 */
final class Descriptors {
    private final Map<Integer, AutoCloseable> open = new HashMap<>();
    private final BitSet used = new BitSet();
    private boolean closed;

    private Descriptors(Host host) {
        for (int number = 0; number < StandardStream.COUNT; number++) {
            open.put(number, new StandardStream(host.settings().stdio(), number));
            used.set(number);
        }
        host.onClose(this::closeAll);
    }

    static Descriptors of(Host host) {
        return host.service(Descriptors.class, Descriptors::new);
    }

    synchronized int add(AutoCloseable resource) throws Exception {
        if (closed) {
            resource.close();
            throw FileErrors.of(Errno.ECANCELED, "open");
        }
        int number = used.nextClearBit(0);
        used.set(number);
        open.put(number, resource);
        return number;
    }

    synchronized <T> T get(int number, Class<T> type, String syscall) throws SystemException {
        AutoCloseable resource = open.get(number);
        if (!type.isInstance(resource)) {
            throw FileErrors.of(resource instanceof StandardStream ? Errno.EINVAL : Errno.EBADF, syscall);
        }
        return type.cast(resource);
    }

    Descriptor get(int number, String syscall) throws SystemException {
        return get(number, Descriptor.class, syscall);
    }

    OpenFile file(int number, String syscall) throws SystemException {
        return get(number, OpenFile.class, syscall);
    }

    void close(int number) throws Exception {
        remove(number).close();
    }

    /** The numbers of the standard streams are never given out again. */
    private synchronized AutoCloseable remove(int number) throws SystemException {
        AutoCloseable resource = open.remove(number);
        if (resource == null) {
            throw FileErrors.of(Errno.EBADF, "close");
        }
        used.set(number, number < StandardStream.COUNT);
        return resource;
    }

    private synchronized void closeAll() {
        closed = true;
        for (AutoCloseable resource : open.values()) {
            try {
                resource.close();
            } catch (Exception unheard) {
                // No script is left to tell, and the others must still be closed.
            }
        }
        open.clear();
    }
}
