package dev.gyre.io.crypto;

import java.security.MessageDigest;
import java.util.Arrays;

/** RFC 2104 over any digest. The JDK's {@code Mac} refuses an empty key and knows only its own hashes. */
final class Hmac extends MessageDigest {
    private final MessageDigest digest;
    private final byte[] innerPad;
    private final byte[] outerPad;

    Hmac(MessageDigest digest, int blockSize, byte[] key) {
        super("HMAC-" + digest.getAlgorithm());
        this.digest = digest;
        innerPad = Arrays.copyOf(key.length > blockSize ? digest.digest(key) : key, blockSize);
        outerPad = innerPad.clone();
        for (int index = 0; index < blockSize; index++) {
            innerPad[index] ^= 0x36;
            outerPad[index] ^= 0x5c;
        }
        digest.update(innerPad);
    }

    @Override
    protected void engineUpdate(byte input) {
        digest.update(input);
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
        digest.update(input, offset, length);
    }

    @Override
    protected byte[] engineDigest() {
        byte[] inner = digest.digest();
        digest.update(outerPad);
        byte[] result = digest.digest(inner);
        digest.update(innerPad);
        return result;
    }

    @Override
    protected int engineGetDigestLength() {
        return digest.getDigestLength();
    }

    @Override
    protected void engineReset() {
        digest.reset();
        digest.update(innerPad);
    }
}
