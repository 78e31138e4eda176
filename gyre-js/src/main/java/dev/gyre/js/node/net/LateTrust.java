package dev.gyre.js.node.net;

import dev.gyre.io.net.TlsContext;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Node finishes a handshake whatever the peer's chain is, and then lets the script's options decide. So this passes
 * every chain during the handshake, and {@code node:tls} asks {@link #judge} before any data moves either way.
 */
final class LateTrust extends X509ExtendedTrustManager {
    /** Why a chain is not trusted, with OpenSSL's name and words for it. */
    enum Fault {
        CERT_HAS_EXPIRED("certificate has expired"),
        CERT_NOT_YET_VALID("certificate is not yet valid"),
        CERT_SIGNATURE_FAILURE("certificate signature failure"),
        DEPTH_ZERO_SELF_SIGNED_CERT("self-signed certificate"),
        INVALID_PURPOSE("unsuitable certificate purpose"),
        SELF_SIGNED_CERT_IN_CHAIN("self-signed certificate in certificate chain"),
        UNABLE_TO_GET_ISSUER_CERT("unable to get issuer certificate"),
        UNABLE_TO_GET_ISSUER_CERT_LOCALLY("unable to get local issuer certificate"),
        UNABLE_TO_VERIFY_LEAF_SIGNATURE("unable to verify the first certificate");

        final String message;

        Fault(String message) {
            this.message = message;
        }
    }

    private final @Nullable List<X509Certificate> authorities;
    private @Nullable X509TrustManager strict;

    /** Null stands for the JDK's authorities. */
    LateTrust(@Nullable List<X509Certificate> authorities) {
        this.authorities = authorities;
    }

    /** Null if the chain is trusted. */
    @Nullable
    Fault judge(List<X509Certificate> chain, boolean isServers) throws GeneralSecurityException {
        if (chain.isEmpty()) {
            return Fault.UNABLE_TO_GET_ISSUER_CERT;
        }
        if (authorities != null && authorities.isEmpty()) {
            return unknownIssuer(chain);
        }
        X509Certificate[] array = chain.toArray(X509Certificate[]::new);
        try {
            // The JDK skips this for a certificate that is itself trusted.
            array[0].checkValidity();
            if (isServers) {
                strict().checkServerTrusted(array, "UNKNOWN");
            } else {
                strict().checkClientTrusted(array, "UNKNOWN");
            }
            return null;
        } catch (CertificateException refusal) {
            return explain(refusal, chain);
        }
    }

    /** The trusted authority that issued a certificate, if there is one. */
    @Nullable
    X509Certificate issuerOf(X509Certificate certificate) throws GeneralSecurityException {
        for (X509Certificate authority : strict().getAcceptedIssuers()) {
            if (authority.getSubjectX500Principal().equals(certificate.getIssuerX500Principal())) {
                return authority;
            }
        }
        return null;
    }

    private X509TrustManager strict() throws GeneralSecurityException {
        if (strict == null) {
            strict = TlsContext.trustManager(authorities);
        }
        return strict;
    }

    private static Fault explain(CertificateException refusal, List<X509Certificate> chain) {
        for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
            String text = String.valueOf(cause.getMessage());
            if (cause instanceof CertificateExpiredException) {
                return Fault.CERT_HAS_EXPIRED;
            } else if (cause instanceof CertificateNotYetValidException) {
                return Fault.CERT_NOT_YET_VALID;
            } else if (text.contains("key usage does not permit") || text.contains("KeyUsage does not allow")) {
                return Fault.INVALID_PURPOSE;
            } else if (text.contains("signature check failed") && !isSelfIssued(chain.get(chain.size() - 1))) {
                return Fault.CERT_SIGNATURE_FAILURE;
            }
        }
        return unknownIssuer(chain);
    }

    private static Fault unknownIssuer(List<X509Certificate> chain) {
        if (isSelfIssued(chain.get(chain.size() - 1))) {
            return chain.size() == 1 ? Fault.DEPTH_ZERO_SELF_SIGNED_CERT : Fault.SELF_SIGNED_CERT_IN_CHAIN;
        }
        return chain.size() == 1 ? Fault.UNABLE_TO_VERIFY_LEAF_SIGNATURE : Fault.UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
    }

    static boolean isSelfIssued(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw notAnEngine();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw notAnEngine();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw notAnEngine();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw notAnEngine();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static CertificateException notAnEngine() {
        return new CertificateException("Only node:tls may use this context, as it alone judges the chain afterwards.");
    }
}
