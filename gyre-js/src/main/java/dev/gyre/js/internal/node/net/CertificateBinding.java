package dev.gyre.js.internal.node.net;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Js;
import dev.gyre.engine.ScriptError;
import dev.gyre.js.internal.host.Binding;
import dev.gyre.js.internal.web.crypto.AsymmetricKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.Extension;

/** {@code crypto.X509Certificate}. */
public final class CertificateBinding implements Binding {
    private static final int SIGNS_CERTIFICATES = 5;

    @Override
    public void export(Exports exports) {
        exports.function("parse", args -> parse(Js.copyOfBytes(args.get(0))));
        exports.function("describe", args -> Certificates.describe(certificate(args, 0)));
        exports.function("more", args -> {
            X509Certificate certificate = certificate(args, 0);
            return List.of(
                    (double) certificate.getNotBefore().toInstant().toEpochMilli(),
                    (double) certificate.getNotAfter().toInstant().toEpochMilli(),
                    certificate.getSigAlgOID(),
                    Certificates.accessLines(certificate));
        });
        exports.function("isIssuedBy", args -> isIssuedBy(certificate(args, 0), certificate(args, 1)));
        exports.function("isSignedBy", args -> isSignedBy(certificate(args, 0), args.handle(1, AsymmetricKey.class)));
    }

    private static X509Certificate certificate(Args args, int index) {
        return args.handle(index, X509Certificate.class);
    }

    private static X509Certificate parse(byte[] der) {
        try {
            return (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
        } catch (CertificateException malformed) {
            throw ScriptError.of(
                    "ERR_OSSL_PEM_NO_START_LINE", "The data holds no certificate: " + malformed.getMessage());
        }
    }

    /** Whether the names and key identifiers fit. The signature is not looked at. */
    private static boolean isIssuedBy(X509Certificate certificate, X509Certificate issuer) {
        boolean[] uses = issuer.getKeyUsage();
        if (!certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
                || (uses != null && !uses[SIGNS_CERTIFICATES])) {
            return false;
        }
        byte[] wanted = Certificates.extension(certificate, Extension.authorityKeyIdentifier);
        byte[] offered = Certificates.extension(issuer, Extension.subjectKeyIdentifier);
        ASN1OctetString identifier = wanted == null
                ? null
                : AuthorityKeyIdentifier.getInstance(wanted).getKeyIdentifierObject();
        return identifier == null
                || offered == null
                || Arrays.equals(
                        identifier.getOctets(),
                        ASN1OctetString.getInstance(offered).getOctets());
    }

    private static boolean isSignedBy(X509Certificate certificate, AsymmetricKey key) throws IOException {
        try {
            certificate.verify(key.toPublicKey());
            return true;
        } catch (GeneralSecurityException refused) {
            return false;
        }
    }
}
