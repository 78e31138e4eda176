package dev.gyre.io.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Who one end of a TLS connection is, and whom it trusts. It is immutable, and any number of loops may share it. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class TlsContext {
    private final SSLContext context;
    private final String[] applicationProtocols;
    private final boolean requiresClientCertificate;

    private TlsContext(SSLContext context, List<String> applicationProtocols, boolean requiresClientCertificate) {
        this.context = context;
        this.applicationProtocols = applicationProtocols.toArray(String[]::new);
        this.requiresClientCertificate = requiresClientCertificate;
    }

    /** With no settings, it makes a client that trusts the JDK's authorities. */
    public static Builder builder() {
        return new Builder();
    }

    /** For what the builder cannot say, such as keys in a hardware module. */
    public static TlsContext of(SSLContext context) {
        return new TlsContext(context, List.of(), false);
    }

    /** An engine that sends the host's name, and verifies the server's chain and that name. */
    public SSLEngine clientEngine(String host, int port) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setApplicationProtocols(applicationProtocols);
        engine.setSSLParameters(parameters);
        return engine;
    }

    public SSLEngine serverEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setNeedClientAuth(requiresClientCertificate);
        parameters.setApplicationProtocols(applicationProtocols);
        engine.setSSLParameters(parameters);
        return engine;
    }

    /**
     * The JDK's judge of chains, for the given authorities or, if null, for its own.
     *
     * @hidden
     */
    public static X509TrustManager trustManager(@Nullable List<X509Certificate> authorities)
            throws GeneralSecurityException {
        KeyStore store = null;
        if (authorities != null) {
            store = emptyStore();
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry(Integer.toString(store.size()), authority);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /**
     * Every certificate in PEM text, in order.
     *
     * @hidden
     */
    public static List<X509Certificate> certificates(String pem) throws CertificateException {
        return Pem.certificates(pem);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException {
        // It never leaves memory, and PKCS #12 would stretch a password for every key.
        KeyStore store = KeyStore.getInstance("JKS");
        try {
            store.load(null, null);
        } catch (IOException impossible) {
            throw new KeyStoreException(impossible);
        }
        return store;
    }

    /** Each method reads its input at once, and throws if it is not what it should be. */
    public static final class Builder {
        private static final char[] NO_PASSWORD = {};

        private final List<KeyStore.PrivateKeyEntry> identities = new ArrayList<>();
        private @Nullable List<X509Certificate> authorities;
        private List<String> applicationProtocols = List.of();
        private boolean requiresClientCertificate;

        private Builder() {}

        /** Adds a certificate, followed by its intermediates, and its key. */
        public Builder identity(String chainPem, String keyPem) throws GeneralSecurityException {
            return identity(chainPem, keyPem, null);
        }

        public Builder identity(String chainPem, String keyPem, @Nullable String passphrase)
                throws GeneralSecurityException {
            List<X509Certificate> chain = required(chainPem);
            PrivateKey key = Pem.privateKey(keyPem, passphrase, chain.get(0).getPublicKey());
            identities.add(new KeyStore.PrivateKeyEntry(key, chain.toArray(Certificate[]::new)));
            return this;
        }

        /** Adds the keys and chains of a PKCS #12 file. */
        public Builder pkcs12(byte[] file, String passphrase) throws GeneralSecurityException {
            KeyStore store = KeyStore.getInstance("PKCS12");
            try {
                store.load(new ByteArrayInputStream(file), passphrase.toCharArray());
            } catch (IOException failure) {
                throw new KeyStoreException("The PKCS #12 file cannot be read: " + failure.getMessage(), failure);
            }
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias)
                        && store.getKey(alias, passphrase.toCharArray()) instanceof PrivateKey key) {
                    identities.add(new KeyStore.PrivateKeyEntry(key, store.getCertificateChain(alias)));
                }
            }
            return this;
        }

        /** Trusts these authorities, and no longer the JDK's. */
        public Builder trust(String certificatesPem) throws CertificateException {
            if (authorities == null) {
                authorities = new ArrayList<>();
            }
            authorities.addAll(required(certificatesPem));
            return this;
        }

        /** What to offer or accept through ALPN, best first. */
        public Builder applicationProtocols(String... names) {
            applicationProtocols = List.of(names);
            return this;
        }

        /** Makes a server refuse clients that have no trusted certificate. */
        public Builder requireClientCertificate() {
            requiresClientCertificate = true;
            return this;
        }

        public TlsContext build() throws GeneralSecurityException {
            return new TlsContext(
                    sslContext(trustManager(authorities)), applicationProtocols, requiresClientCertificate);
        }

        /** The JDK's context for the identities, with a judge of chains that the caller supplies. */
        public SSLContext sslContext(TrustManager judge) throws GeneralSecurityException {
            KeyStore store = emptyStore();
            for (KeyStore.PrivateKeyEntry identity : identities) {
                store.setKeyEntry(
                        Integer.toString(store.size()),
                        identity.getPrivateKey(),
                        NO_PASSWORD,
                        identity.getCertificateChain());
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, NO_PASSWORD);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), new TrustManager[] {judge}, null);
            return context;
        }

        private static List<X509Certificate> required(String pem) throws CertificateException {
            List<X509Certificate> found = Pem.certificates(pem);
            if (found.isEmpty()) {
                throw new CertificateException("The text holds no PEM certificate.");
            }
            return found;
        }
    }
}
