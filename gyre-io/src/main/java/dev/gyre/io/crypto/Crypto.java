package dev.gyre.io.crypto;

import dev.gyre.EventLoop;
import dev.gyre.Promise;
import java.security.SecureRandom;

/** Hashing and key derivation on a loop's pool. Leave an array unchanged until its promise settles. */
public final class Crypto {
    private Crypto() {}

    public static Promise<byte[]> hash(EventLoop loop, HashAlgorithm hash, byte[] data) {
        return loop.offload(() -> hash.newDigest().digest(data));
    }

    public static Promise<byte[]> hmac(EventLoop loop, HashAlgorithm hash, byte[] key, byte[] data) {
        return loop.offload(() -> hash.newHmac(key).digest(data));
    }

    public static Promise<byte[]> pbkdf2(
            EventLoop loop, HashAlgorithm hash, byte[] password, byte[] salt, int iterations, int length) {
        return loop.offload(() -> KeyDerivation.pbkdf2(hash, password, salt, iterations, length));
    }

    public static Promise<byte[]> hkdf(
            EventLoop loop, HashAlgorithm hash, byte[] secret, byte[] salt, byte[] info, int length) {
        return loop.offload(() -> KeyDerivation.hkdf(hash, secret, salt, info, length));
    }

    public static Promise<byte[]> scrypt(
            EventLoop loop, byte[] password, byte[] salt, int cost, int blockSize, int parallelism, int length) {
        return loop.offload(() -> KeyDerivation.scrypt(password, salt, cost, blockSize, parallelism, length));
    }

    public static Promise<byte[]> randomBytes(EventLoop loop, int length) {
        return loop.offload(() -> {
            byte[] bytes = new byte[length];
            new SecureRandom().nextBytes(bytes);
            return bytes;
        });
    }
}
