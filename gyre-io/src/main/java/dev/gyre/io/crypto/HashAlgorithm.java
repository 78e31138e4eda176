package dev.gyre.io.crypto;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A hash function. */
public enum HashAlgorithm {
    MD5("MD5", 64),
    SHA1("SHA-1", 64),
    SHA224("SHA-224", 64),
    SHA256("SHA-256", 64),
    SHA384("SHA-384", 128),
    SHA512("SHA-512", 128),
    SHA512_224("SHA-512/224", 128),
    SHA512_256("SHA-512/256", 128),
    SHA3_224("SHA3-224", 144),
    SHA3_256("SHA3-256", 136),
    SHA3_384("SHA3-384", 104),
    SHA3_512("SHA3-512", 72),
    RIPEMD160("RIPEMD160", 64),
    BLAKE2B512("BLAKE2B-512", 128),
    BLAKE2S256("BLAKE2S-256", 64),
    SM3("SM3", 64);

    private final String standardName;
    private final int blockSize;

    HashAlgorithm(String standardName, int blockSize) {
        this.standardName = standardName;
        this.blockSize = blockSize;
    }

    /** A digest to feed piece by piece, on the calling thread. */
    public MessageDigest newDigest() {
        try {
            return switch (this) {
                case RIPEMD160, BLAKE2B512, BLAKE2S256, SM3 -> RareDigests.open(standardName);
                default -> MessageDigest.getInstance(standardName);
            };
        } catch (NoSuchAlgorithmException error) {
            throw new IllegalStateException("This JDK has no " + standardName, error);
        }
    }

    /** The same for an HMAC. The key may be empty. */
    public MessageDigest newHmac(byte[] key) {
        return new Hmac(newDigest(), blockSize, key);
    }
}
