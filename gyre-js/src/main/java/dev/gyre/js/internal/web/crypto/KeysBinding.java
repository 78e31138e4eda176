package dev.gyre.js.internal.web.crypto;

import static dev.gyre.js.internal.web.crypto.Refusals.failingAs;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.Unwinder;
import dev.gyre.io.crypto.HashAlgorithm;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.host.Work;
import java.util.concurrent.Callable;

/** Key pairs: their formats, and what is done with them. Work for the pool takes a copy of its input. */
public final class KeysBinding implements Binding {
    private static final String UNSUPPORTED = "ERR_CRYPTO_UNSUPPORTED_OPERATION";
    private static final String UNREADABLE = "ERR_OSSL_UNSUPPORTED";

    private final Host host;
    private final Runnable checkpoint;
    private final KeyMaker maker;

    public KeysBinding(Host host) {
        this.host = host;
        this.checkpoint = Unwinder.checkpoint(host.realm());
        this.maker = new KeyMaker(checkpoint);
    }

    @Override
    public void export(Exports exports) {
        exports.function("decode", args -> reading(() -> AsymmetricKey.decode(args.string(0), bytes(args, 1))));
        exports.function("encode", args -> key(args, 0).encode(args.string(1)));
        exports.function("kind", args -> key(args, 0).kind());
        exports.function("details", args -> reading(key(args, 0)::details));
        exports.function("toJwk", args -> Jwk.write(key(args, 0), args.bool(1)));
        exports.function(
                "fromRsaParts",
                args -> reading(
                        () -> Jwk.rsa(args.list(0).stream().map(Js::copyOfBytes).toList())));
        exports.function("fromPoint", args -> reading(() -> Jwk.point(args.string(0), bytes(args, 1), bytes(args, 2))));
        exports.function("fromRaw", args -> reading(() -> Jwk.raw(args.string(0), args.bool(1), bytes(args, 2))));
        exports.function(
                "toRaw",
                args -> args.bool(1) ? key(args, 0).rawPrivate() : key(args, 0).rawPublic());
        exports.function("curves", args -> Curve.NAMES);
        exports.function("curveName", args -> Curve.named(args.string(0)).name());

        exports.function("isLocked", args -> reading(() -> LockedKeys.isLocked(bytes(args, 0))));
        exports.function(
                "lock", args -> LockedKeys.lock(bytes(args, 0), CipherKind.named(args.string(1)), bytes(args, 2)));
        exports.function(
                "unlock", args -> reading(() -> LockedKeys.unlock(bytes(args, 0), bytes(args, 1), checkpoint)));
        exports.function(
                "cipherPem",
                args -> LockedKeys.traditional(
                        args.bool(0),
                        bytes(args, 1),
                        CipherKind.named(args.string(2)),
                        bytes(args, 3),
                        bytes(args, 4)));

        Work.export(host, exports, "generate", "KEYPAIRGENREQUEST", args -> failingAs(UNSUPPORTED, generate(args)));
        Work.export(host, exports, "sign", "SIGNREQUEST", KeysBinding::sign);
        Work.export(host, exports, "verify", "SIGNREQUEST", KeysBinding::verify);
        Work.export(host, exports, "rsaCipher", "CIPHERREQUEST", KeysBinding::rsaCipher);
        Work.export(host, exports, "agree", "DERIVEBITSREQUEST", args -> {
            AsymmetricKey own = key(args, 1);
            AsymmetricKey other = key(args, 2);
            return failingAs(UNSUPPORTED, () -> Agreement.between(own, other));
        });
    }

    private static Object reading(Callable<Object> work) throws Exception {
        return failingAs(UNREADABLE, work).call();
    }

    private static AsymmetricKey key(Args args, int index) {
        return args.handle(index, AsymmetricKey.class);
    }

    private static byte[] bytes(Args args, int index) {
        return Js.copyOfBytes(args.get(index));
    }

    private static HashAlgorithm hash(Args args, int index) {
        return HashAlgorithm.valueOf(args.string(index));
    }

    /** (callback, kind or curve, bits, exponent or divisor's bits, then the three parts of {@link PssRules}) */
    private Callable<AsymmetricKey> generate(Args args) {
        String kind = args.string(1);
        if (args.isAbsent(2)) {
            return () -> maker.onCurve(kind);
        }
        int bits = args.int32(2);
        long number = args.int64(3);
        PssRules rules = args.isAbsent(4) ? null : new PssRules(hash(args, 4), hash(args, 5), args.int32(6));
        return () -> switch (kind) {
            case "dsa" -> maker.dsa(bits, (int) number);
            case "rsa-pss" -> maker.rsaPss(bits, number, rules);
            default -> maker.rsa(bits, number);
        };
    }

    /** (callback, data, whether it is already the digest, then the parts of {@link Signing}) */
    private static Callable<byte[]> sign(Args args) {
        Signing signing = signing(args);
        Callable<byte[]> digest = digest(args, signing);
        return failingAs(UNSUPPORTED, () -> signing.sign(digest.call()));
    }

    /** As {@code sign}, with the signature last. */
    private static Callable<Boolean> verify(Args args) {
        Signing signing = signing(args);
        Callable<byte[]> digest = digest(args, signing);
        byte[] claimed = bytes(args, 7);
        return failingAs(UNSUPPORTED, () -> signing.verify(digest.call(), claimed));
    }

    private static Signing signing(Args args) {
        return new Signing(key(args, 3), hash(args, 4), args.string(5), args.int32(6));
    }

    private static Callable<byte[]> digest(Args args, Signing signing) {
        byte[] data = bytes(args, 1);
        return args.bool(2) ? () -> data : () -> signing.condense(data);
    }

    /** (callback, encrypts, key, whether to use its private half, data, padding, then OAEP's hash and label) */
    private static Callable<byte[]> rsaCipher(Args args) {
        boolean encrypts = args.bool(1);
        AsymmetricKey key = key(args, 2);
        boolean withPrivate = args.bool(3);
        byte[] data = bytes(args, 4);
        RsaCipher cipher = switch (args.string(5)) {
            case "oaep" -> RsaCipher.oaep(hash(args, 6), args.isAbsent(7) ? CipherRun.NOTHING : bytes(args, 7));
            case "pkcs1" -> new RsaCipher(RsaCipher.PKCS1, null);
            default -> new RsaCipher(RsaCipher.BARE, null);
        };
        return failingAs(UNSUPPORTED, () -> cipher.run(encrypts, key, withPrivate, data));
    }
}
