package dev.gyre.io.net;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Certificates and private keys from PEM text. */
final class Pem {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN (?:X509 |TRUSTED )?CERTIFICATE-----([^-]*)");
    private static final Pattern KEY = Pattern.compile("-----BEGIN (RSA |EC |ENCRYPTED |)PRIVATE KEY-----([^-]*)");
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

    private Pem() {}

    /** Other text around them is skipped. */
    static List<X509Certificate> certificates(String text) throws CertificateException {
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<X509Certificate> found = new ArrayList<>();
        for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
            found.add((X509Certificate) factory.generateCertificate(new ByteArrayInputStream(decode(block.group(1)))));
        }
        return found;
    }

    /** Reads PKCS #8, encrypted or not, PKCS #1 and SEC 1, and checks that it belongs to the public key. */
    static PrivateKey privateKey(String text, @Nullable String passphrase, PublicKey partner)
            throws GeneralSecurityException {
        Matcher block = KEY.matcher(text);
        if (!block.find()) {
            throw new InvalidKeySpecException("The text holds no PEM private key.");
        }
        if (block.group(2).contains("Proc")) {
            throw new InvalidKeySpecException(
                    "The key has OpenSSL's old encryption. Convert it with: openssl pkcs8 -topk8 -in KEY");
        }
        byte[] der = decode(block.group(2));
        PKCS8EncodedKeySpec spec = switch (block.group(1)) {
            case "" -> new PKCS8EncodedKeySpec(der);
            case "ENCRYPTED " -> decrypt(der, passphrase);
            default ->
                new PKCS8EncodedKeySpec(
                        element(SEQUENCE, VERSION_ZERO, algorithmOf(partner), element(OCTET_STRING, der)));
        };
        PrivateKey key;
        try {
            key = KeyFactory.getInstance(partner.getAlgorithm()).generatePrivate(spec);
        } catch (InvalidKeySpecException otherKind) {
            throw new InvalidKeyException("The private key is not of the certificate's kind.", otherKind);
        }
        checkPair(key, partner);
        return key;
    }

    private static byte[] decode(String base64) throws CertificateException {
        try {
            return Base64.getMimeDecoder().decode(base64);
        } catch (IllegalArgumentException malformed) {
            throw new CertificateException("A PEM block is not valid base64.", malformed);
        }
    }

    private static PKCS8EncodedKeySpec decrypt(byte[] der, @Nullable String passphrase)
            throws UnrecoverableKeyException {
        try {
            EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(der);
            AlgorithmParameters parameters = info.getAlgParameters();
            // For PBES2, only the parameters name the cipher.
            boolean isPbes2 = parameters != null && parameters.getAlgorithm().equals("PBES2");
            String algorithm = isPbes2 ? String.valueOf(parameters) : info.getAlgName();
            PBEKeySpec secret = new PBEKeySpec(passphrase == null ? null : passphrase.toCharArray());
            Cipher cipher = Cipher.getInstance(algorithm);
            cipher.init(
                    Cipher.DECRYPT_MODE, SecretKeyFactory.getInstance(algorithm).generateSecret(secret), parameters);
            return info.getKeySpec(cipher);
        } catch (IOException | GeneralSecurityException failure) {
            UnrecoverableKeyException error = new UnrecoverableKeyException("The passphrase does not open the key.");
            error.initCause(failure);
            throw error;
        }
    }

    private static void checkPair(PrivateKey key, PublicKey partner) throws GeneralSecurityException {
        String algorithm = switch (key.getAlgorithm()) {
            case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            case "DSA" -> "SHA256withDSA";
            default -> key.getAlgorithm();
        };
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(key);
        byte[] proof = signature.sign();
        signature.initVerify(partner);
        boolean matches;
        try {
            matches = signature.verify(proof);
        } catch (GeneralSecurityException otherSize) {
            matches = false;
        }
        if (!matches) {
            throw new InvalidKeyException("The private key does not match the certificate.");
        }
    }

    /** The JDK reads only PKCS #8, which is the older formats plus the first element of the public key's encoding. */
    private static byte[] algorithmOf(PublicKey key) {
        byte[] der = key.getEncoded();
        int start = der[1] < 0 ? 2 + (der[1] & 0x7f) : 2;
        return Arrays.copyOfRange(der, start, start + 2 + (der[start + 1] & 0x7f));
    }

    private static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream der = new ByteArrayOutputStream();
        der.write(tag);
        if (length < 0x80) {
            der.write(length);
        } else {
            int size = (BigInteger.valueOf(length).bitLength() + 7) / 8;
            der.write(0x80 | size);
            for (int index = size - 1; index >= 0; index--) {
                der.write(length >> (8 * index));
            }
        }
        Arrays.stream(parts).forEach(der::writeBytes);
        return der.toByteArray();
    }
}
