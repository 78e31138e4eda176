package dev.gyre.io.crypto;

import java.security.MessageDigest;
import org.bouncycastle.jcajce.provider.digest.Blake2b;
import org.bouncycastle.jcajce.provider.digest.Blake2s;
import org.bouncycastle.jcajce.provider.digest.RIPEMD160;
import org.bouncycastle.jcajce.provider.digest.SM3;

/** The hashes that the JDK lacks. A class of their own, so that Bouncy Castle loads only when one is used. */
final class RareDigests {
    private RareDigests() {}

    static MessageDigest open(String name) {
        return switch (name) {
            case "RIPEMD160" -> new RIPEMD160.Digest();
            case "BLAKE2B-512" -> new Blake2b.Blake2b512();
            case "BLAKE2S-256" -> new Blake2s.Blake2s256();
            case "SM3" -> new SM3.Digest();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
