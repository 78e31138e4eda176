package dev.gyre.js.node;

import dev.gyre.io.Errno;
import dev.gyre.io.SystemException;
import dev.gyre.js.engine.Args;
import dev.gyre.js.engine.Exports;
import dev.gyre.js.engine.Js;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import dev.gyre.js.host.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** Standard output and error. Writes are synchronous, as Node's are to files, terminals and pipes on Linux. */
public final class StdioBinding implements Binding {
    private final Settings.Stdio stdio;

    public StdioBinding(Host host) {
        stdio = host.settings().stdio();
    }

    @Override
    public void export(Exports exports) {
        exports.action("write", this::write);
        exports.function("isTerminal", args -> stdio.terminals().contains(args.int32(0)));
    }

    private void write(Args args) throws SystemException {
        OutputStream out = args.int32(0) == 1 ? stdio.out() : stdio.err();
        try {
            out.write(Js.copyOfData(args.get(1)));
            out.flush();
        } catch (IOException error) {
            Errno errno = Objects.toString(error.getMessage()).contains("No space") ? Errno.ENOSPC : Errno.EPIPE;
            throw new SystemException("write " + errno, errno, "write", error);
        }
    }
}
