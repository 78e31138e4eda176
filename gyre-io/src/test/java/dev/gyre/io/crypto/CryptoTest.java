package dev.gyre.io.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class CryptoTest {
    private static final byte[] SALT = "salt".getBytes(UTF_8);

    @Test
    void hmacAgreesWithTheJdkAroundEveryBlockSize() throws GeneralSecurityException {
        for (HashAlgorithm hash : EnumSet.range(HashAlgorithm.MD5, HashAlgorithm.SHA3_512)) {
            Mac mac = Mac.getInstance("Hmac" + hash.newDigest().getAlgorithm().replace("SHA-", "SHA"));
            for (int length = 1; length < 150; length++) {
                byte[] key = "k".repeat(length).getBytes(UTF_8);
                mac.init(new SecretKeySpec(key, "HMAC"));
                assertThat(hash.newHmac(key).digest(SALT)).isEqualTo(mac.doFinal(SALT));
            }
        }
    }

    @Test
    void pbkdf2OnThePoolAgreesWithTheJdk() throws GeneralSecurityException {
        List<byte[]> keys = new ArrayList<>();
        EventLoop.run(loop -> Crypto.pbkdf2(loop, HashAlgorithm.SHA256, "pw".getBytes(UTF_8), SALT, 100, 70)
                .then(keys::add));
        assertThat(keys)
                .containsExactly(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                        .generateSecret(new PBEKeySpec("pw".toCharArray(), SALT, 100, 70 * 8))
                        .getEncoded());
    }
}
