package dev.gyre.js.internal.web.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.text.Encoding;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.host.Work;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Ciphers with a secret key: piece by piece for {@code node:crypto}, and whole messages for Web Crypto. */
public final class CiphersBinding implements Binding {
    private final Host host;
    private final SpareCipher.Gcm spares = new SpareCipher.Gcm();

    public CiphersBinding(Host host) {
        this.host = host;
    }

    @Override
    public void export(Exports exports) {
        exports.function("names", args -> CipherKind.names());
        exports.function("takesIvOf", args -> CipherKind.named(args.string(0)).takesIvOf(args.int32(1)));
        exports.function("describe", args -> {
            CipherKind kind = CipherKind.named(args.string(0));
            return List.of(
                    kind.mode(),
                    kind.name(),
                    kind.nid(),
                    kind.blockSize(),
                    kind.ivLength(),
                    kind.keyLength(),
                    kind.isAuthenticated());
        });
        exports.function(
                "start",
                args -> CipherKind.named(args.string(0))
                        .start(
                                args.bool(1),
                                Js.copyOfBytes(args.get(2)),
                                Js.copyOfBytes(args.get(3)),
                                args.int32(4),
                                spares));
        exports.function(
                "update",
                args -> run(args)
                        .update(
                                Js.isString(args.get(1))
                                        ? ByteBuffer.wrap(
                                                Encoding.numbered(args.int32(2)).encode(args.get(1)))
                                        : args.bytes(1)));
        exports.action("setPadded", args -> run(args).setPadded(args.bool(1)));
        exports.function("finish", args -> run(args).finish());
        exports.action("addAssociated", args -> authenticated(args).addAssociated(args.bytes(1)));
        exports.function("tag", args -> Arrays.copyOf(authenticated(args).tag(), args.int32(1)));
        exports.action("checkTag", args -> checkTag(authenticated(args), Js.copyOfBytes(args.get(1))));
        Work.export(host, exports, "cipher", "CIPHERREQUEST", this::cipher);
    }

    private static CipherRun run(Args args) {
        return args.handle(0, CipherRun.class);
    }

    private static CipherRun.Authenticated authenticated(Args args) {
        return args.handle(0, CipherRun.Authenticated.class);
    }

    private static void checkTag(CipherRun.Authenticated run, byte[] claimed) throws GeneralSecurityException {
        if (claimed.length == 0 || !MessageDigest.isEqual(claimed, Arrays.copyOf(run.tag(), claimed.length))) {
            throw Refusals.notAuthentic();
        }
    }

    /** (callback, name, encrypts, key, iv, data, associated data, tag length). The tag follows the message. */
    private Callable<byte[]> cipher(Args args) {
        CipherKind kind = CipherKind.named(args.string(1));
        boolean encrypts = args.bool(2);
        byte[] key = Js.copyOfBytes(args.get(3));
        byte[] iv = Js.copyOfBytes(args.get(4));
        byte[] data = Js.copyOfBytes(args.get(5));
        byte[] associated = args.isAbsent(6) ? CipherRun.NOTHING : Js.copyOfBytes(args.get(6));
        int tagLength = args.isAbsent(7) ? 0 : args.int32(7);
        return () -> {
            CipherRun run = kind.start(encrypts, key, iv, tagLength, spares);
            if (!(run instanceof CipherRun.Authenticated sealed)) {
                return run.whole(data);
            }
            sealed.addAssociated(ByteBuffer.wrap(associated));
            if (encrypts) {
                return CipherRun.join(sealed.whole(data), Arrays.copyOf(sealed.tag(), tagLength));
            }
            int length = data.length - tagLength;
            byte[] plain = sealed.update(ByteBuffer.wrap(data, 0, length));
            checkTag(sealed, Arrays.copyOfRange(data, length, data.length));
            return plain;
        };
    }
}
