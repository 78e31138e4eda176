package dev.gyre.io.fs.internal;

import dev.gyre.io.Errno;
import dev.gyre.io.SystemException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recovers the error number, which the JDK gives only as a class or as the C library's wording. */
public final class FileErrors {
    private static final Map<Class<?>, Errno> BY_CLASS = Map.of(
            NoSuchFileException.class, Errno.ENOENT,
            AccessDeniedException.class, Errno.EACCES,
            FileAlreadyExistsException.class, Errno.EEXIST,
            DirectoryNotEmptyException.class, Errno.ENOTEMPTY,
            NotDirectoryException.class, Errno.ENOTDIR,
            NotLinkException.class, Errno.EINVAL,
            AtomicMoveNotSupportedException.class, Errno.EXDEV);

    private static final List<Map.Entry<String, Errno>> BY_WORDING = List.of(
            Map.entry("Not a directory", Errno.ENOTDIR),
            Map.entry("Is a directory", Errno.EISDIR),
            Map.entry("Operation not permitted", Errno.EPERM),
            Map.entry("Permission denied", Errno.EACCES),
            Map.entry("Directory not empty", Errno.ENOTEMPTY),
            Map.entry("Invalid argument", Errno.EINVAL),
            Map.entry("Too many levels of symbolic links", Errno.ELOOP),
            Map.entry("File name too long", Errno.ENAMETOOLONG),
            Map.entry("Filename too long", Errno.ENAMETOOLONG),
            Map.entry("Too many open files in system", Errno.ENFILE),
            Map.entry("Too many open files", Errno.EMFILE),
            Map.entry("Too many links", Errno.EMLINK),
            Map.entry("No space left", Errno.ENOSPC),
            Map.entry("File too large", Errno.EFBIG),
            Map.entry("Read-only file system", Errno.EROFS),
            Map.entry("ross-device link", Errno.EXDEV),
            Map.entry("esource busy", Errno.EBUSY),
            Map.entry("Text file busy", Errno.ETXTBSY),
            Map.entry("Illegal seek", Errno.ESPIPE),
            Map.entry("Broken pipe", Errno.EPIPE),
            Map.entry("Bad file descriptor", Errno.EBADF),
            Map.entry("Input/output error", Errno.EIO),
            Map.entry("Resource temporarily unavailable", Errno.EAGAIN),
            Map.entry("No such device or address", Errno.ENXIO),
            Map.entry("No such device", Errno.ENODEV),
            Map.entry("not supported", Errno.ENOTSUP));

    private FileErrors() {}

    public static SystemException of(Errno errno, String syscall) {
        return SystemException.ofFile(errno, syscall, null, null, null);
    }

    public static SystemException translate(
            IOException cause, String syscall, @Nullable String path, @Nullable String dest) {
        return SystemException.ofFile(errnoOf(cause), syscall, path, dest, cause);
    }

    /** A failure that Node's library finds for itself, and reports under a code of its own. */
    static SystemException refusal(
            String code, String summary, Errno errno, String syscall, String reason, FileName file) {
        String message = summary + ": " + syscall + " returned " + errno + " (" + reason + ") " + file.shown();
        return new SystemException(message, errno, syscall, null)
                .with("code", code)
                .with("name", "SystemError")
                .with("path", file.shown());
    }

    static Errno errnoOf(IOException error) {
        if (error instanceof SystemException known) {
            return known.errno();
        }
        Errno errno = error instanceof ClosedChannelException ? Errno.EBADF : BY_CLASS.get(error.getClass());
        if (errno != null) {
            return errno;
        }
        String reason = error instanceof FileSystemException failure ? failure.getReason() : error.getMessage();
        for (Map.Entry<String, Errno> wording : BY_WORDING) {
            if (reason != null && reason.contains(wording.getKey())) {
                return wording.getValue();
            }
        }
        return Errno.UNKNOWN;
    }

    static boolean isMissing(IOException error) {
        Errno errno = errnoOf(error);
        return errno == Errno.ENOENT || errno == Errno.ENOTDIR;
    }
}
