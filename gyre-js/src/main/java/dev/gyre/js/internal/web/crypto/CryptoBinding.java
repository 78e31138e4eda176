package dev.gyre.js.internal.web.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.Unwinder;
import dev.gyre.engine.text.Encoding;
import dev.gyre.io.crypto.HashAlgorithm;
import dev.gyre.io.crypto.KeyDerivation;
import dev.gyre.io.internal.crypto.Pbkdf2;
import dev.gyre.io.internal.crypto.Scrypt;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.host.Host;
import dev.gyre.js.internal.host.Work;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Hashes, random bytes and key derivation. Work for the pool takes a copy of its input, as in Node. */
public final class CryptoBinding implements Binding {
    private final Host host;
    private final Runnable checkpoint;
    private @Nullable SecureRandom random;

    public CryptoBinding(Host host) {
        this.host = host;
        this.checkpoint = Unwinder.checkpoint(host.realm());
    }

    @Override
    public void export(Exports exports) {
        exports.function("openHash", args -> algorithm(args, 0).newDigest());
        exports.function("openHmac", args -> algorithm(args, 0).newHmac(bytes(args, 1)));
        exports.function("copy", args -> args.handle(0, MessageDigest.class).clone());
        exports.function("digestLength", args -> algorithm(args, 0).newDigest().getDigestLength());
        exports.action("update", CryptoBinding::update);
        exports.function("digest", args -> args.handle(0, MessageDigest.class).digest());
        exports.function("equal", args -> MessageDigest.isEqual(bytes(args, 0), bytes(args, 1)));
        Work.export(host, exports, "hash", "HASHREQUEST", CryptoBinding::hash);
        Work.export(host, exports, "hmac", "SIGNREQUEST", args -> {
            MessageDigest hmac = algorithm(args, 1).newHmac(bytes(args, 2));
            byte[] data = bytes(args, 3);
            return () -> hmac.digest(data);
        });
        Work.export(host, exports, "fillRandom", "RANDOMBYTESREQUEST", this::fillRandom);
        Work.export(host, exports, "pbkdf2", "PBKDF2REQUEST", this::pbkdf2);
        Work.export(host, exports, "hkdf", "DERIVEBITSREQUEST", CryptoBinding::hkdf);
        Work.export(host, exports, "scrypt", "SCRYPTREQUEST", this::scrypt);
    }

    private static HashAlgorithm algorithm(Args args, int index) {
        return HashAlgorithm.valueOf(args.string(index));
    }

    private static byte[] bytes(Args args, int index) {
        return Js.copyOfBytes(args.get(index));
    }

    private static void update(Args args) {
        MessageDigest digest = args.handle(0, MessageDigest.class);
        if (Js.isString(args.get(1))) {
            digest.update(Encoding.numbered(args.int32(2)).encode(args.get(1)));
        } else {
            digest.update(args.bytes(1));
        }
    }

    private static Callable<byte[]> hash(Args args) {
        HashAlgorithm hash = algorithm(args, 1);
        byte[] data = bytes(args, 2);
        return () -> hash.newDigest().digest(data);
    }

    private Callable<Integer> fillRandom(Args args) {
        if (random == null) {
            random = new SecureRandom();
        }
        SecureRandom source = random;
        ByteBuffer target = args.bytes(1);
        return () -> {
            byte[] piece = new byte[Math.min(target.remaining(), 1 << 16)];
            while (target.hasRemaining()) {
                checkpoint.run();
                source.nextBytes(piece);
                target.put(piece, 0, Math.min(piece.length, target.remaining()));
            }
            return target.position();
        };
    }

    private Callable<byte[]> pbkdf2(Args args) {
        HashAlgorithm hash = algorithm(args, 1);
        byte[] password = bytes(args, 2);
        byte[] salt = bytes(args, 3);
        int iterations = args.int32(4);
        int length = args.int32(5);
        return () -> Pbkdf2.derive(hash.newHmac(password), salt, iterations, length, checkpoint);
    }

    private static Callable<byte[]> hkdf(Args args) {
        HashAlgorithm hash = algorithm(args, 1);
        byte[] secret = bytes(args, 2);
        byte[] salt = bytes(args, 3);
        byte[] info = bytes(args, 4);
        int length = args.int32(5);
        return () -> KeyDerivation.hkdf(hash, secret, salt, info, length);
    }

    private Callable<byte[]> scrypt(Args args) {
        byte[] password = bytes(args, 1);
        byte[] salt = bytes(args, 2);
        int cost = args.int32(3);
        int blockSize = args.int32(4);
        int parallelism = args.int32(5);
        int length = args.int32(6);
        return () -> Scrypt.derive(
                HashAlgorithm.SHA256.newHmac(password), salt, cost, blockSize, parallelism, length, checkpoint);
    }
}
