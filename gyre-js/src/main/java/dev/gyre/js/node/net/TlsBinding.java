package dev.gyre.js.node.net;

import dev.gyre.io.net.Connection;
import dev.gyre.io.net.Handshake;
import dev.gyre.io.net.TlsContext;
import dev.gyre.io.net.Tunnel;
import dev.gyre.js.engine.Args;
import dev.gyre.js.engine.Exports;
import dev.gyre.js.engine.Js;
import dev.gyre.js.engine.Realm;
import dev.gyre.js.engine.ScriptError;
import dev.gyre.js.host.Binding;
import dev.gyre.js.host.Host;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStoreException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.naming.InvalidNameException;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** Secure contexts, handshakes, and what a finished handshake shows. */
public final class TlsBinding implements Binding {
    private record SecureContext(SSLContext jdk, LateTrust trust, List<String> versions, List<String> ciphers) {}

    /** One end of one connection. */
    private record Session(SSLEngine engine, LateTrust trust) {}

    private final Host host;
    private final Realm realm;

    public TlsBinding(Host host) {
        this.host = host;
        this.realm = host.realm();
    }

    @Override
    public void export(Exports exports) {
        exports.function(
                "createTrust",
                args -> new LateTrust(args.isAbsent(0) ? null : TlsContext.certificates(args.string(0))));
        exports.function("createContext", TlsBinding::createContext);
        exports.function("createSession", TlsBinding::createSession);
        exports.action(
                "handshake",
                args -> Handshake.start(
                        args.handle(0, Connection.class), session(args, 1).engine(), completion(args.get(2))));
        exports.action("handshakeByName", args -> {
            Object chooser = args.get(1);
            Handshake.startByName(
                    args.handle(0, Connection.class),
                    (name, handshake) -> realm.call(chooser, name, handshake),
                    completion(args.get(2)));
        });
        exports.action(
                "proceed",
                args -> args.handle(0, Handshake.class).proceed(session(args, 1).engine()));
        exports.function("judge", args -> judge(session(args, 0)));
        exports.function("outcome", args -> outcome(session(args, 0).engine()));
        exports.function("peerCertificates", args -> peerCertificates(session(args, 0), args.bool(1)));
        exports.function("ownCertificate", args -> {
            Certificate[] chain = session(args, 0).engine().getSession().getLocalCertificates();
            return chain == null ? null : Certificates.describe((X509Certificate) chain[0]);
        });
        exports.function("systemAuthorities", args -> systemAuthorities());
        exports.function(
                "ciphers",
                args -> defaultCiphers(SSLContext.getDefault()).stream()
                        .map(Ciphers::openSslName)
                        .toList());
        exportTunnels(exports);
    }

    private void exportTunnels(Exports exports) {
        exports.function("openTunnel", args -> {
            Object send = args.get(0);
            Tunnel tunnel = new Tunnel(host.loop(), (bytes, taken) -> realm.call(send, bytes, taken));
            return List.of(tunnel, NetBinding.own(host, tunnel.connection()));
        });
        exports.action("taken", args -> args.handle(0, Runnable.class).run());
        exports.action("receive", args -> args.handle(0, Tunnel.class).receive(args.bytes(1)));
        exports.action("receiveEnd", args -> args.handle(0, Tunnel.class).receiveEnd());
    }

    private static Session session(Args args, int index) {
        return args.handle(index, Session.class);
    }

    private Connection.Completion completion(Object function) {
        return error -> realm.call(function, error);
    }

    private static List<String> strings(List<Object> values) {
        return values.stream().map(Js::string).toList();
    }

    /** Takes chains, [key, passphrase] pairs, [PKCS #12, passphrase] pairs, a trust, versions and ciphers. */
    private static SecureContext createContext(Args args) {
        try {
            TlsContext.Builder builder = TlsContext.builder();
            for (String chain : strings(args.list(0))) {
                addIdentity(builder, chain, args.list(1));
            }
            for (Object entry : args.list(2)) {
                List<Object> pair = Js.list(entry);
                byte[] file = Js.copyOfBytes(pair.get(0));
                builder.pkcs12(file, Js.string(pair.get(1)));
            }
            LateTrust trust = args.handle(3, LateTrust.class);
            SSLContext jdk = builder.sslContext(trust);
            List<String> enabled = defaultCiphers(jdk);
            return new SecureContext(
                    jdk,
                    trust,
                    strings(args.list(4)),
                    args.isAbsent(5) ? enabled : Ciphers.select(args.string(5), enabled));
        } catch (GeneralSecurityException refusal) {
            throw ScriptError.of(codeOf(refusal), String.valueOf(refusal.getMessage()));
        }
    }

    private static String codeOf(GeneralSecurityException refusal) {
        if (refusal instanceof UnrecoverableKeyException) {
            return "ERR_OSSL_BAD_DECRYPT";
        } else if (refusal instanceof InvalidKeyException) {
            return "ERR_OSSL_X509_KEY_VALUES_MISMATCH";
        } else if (refusal instanceof KeyStoreException) {
            return "ERR_CRYPTO_OPERATION_FAILED";
        }
        return refusal instanceof CertificateException ? "ERR_OSSL_PEM_NO_START_LINE" : "ERR_OSSL_UNSUPPORTED";
    }

    /** Keys and chains may come in any order. */
    private static void addIdentity(TlsContext.Builder builder, String chain, List<Object> keys)
            throws GeneralSecurityException {
        InvalidKeyException mismatch = null;
        for (Object entry : keys) {
            List<String> pair = strings(Js.list(entry));
            try {
                builder.identity(chain, pair.get(0), pair.get(1));
                return;
            } catch (InvalidKeyException other) {
                mismatch = other;
            }
        }
        if (mismatch != null) {
            throw mismatch;
        }
    }

    private static List<String> defaultCiphers(SSLContext context) {
        return Arrays.stream(context.getDefaultSSLParameters().getCipherSuites())
                .filter(suite -> !suite.endsWith("_SCSV"))
                .toList();
    }

    /** Takes the context, whether it is the server's end, ALPN names, the server's name, and two client-cert flags. */
    private static Session createSession(Args args) {
        SecureContext context = args.handle(0, SecureContext.class);
        SSLEngine engine = context.jdk().createSSLEngine();
        engine.setUseClientMode(!args.bool(1));
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(context.versions().toArray(String[]::new));
        parameters.setCipherSuites(context.ciphers().toArray(String[]::new));
        parameters.setApplicationProtocols(strings(args.list(2)).toArray(String[]::new));
        if (!args.isAbsent(3)) {
            parameters.setServerNames(List.of(serverName(args.string(3))));
        }
        if (args.bool(4) && args.bool(5)) {
            parameters.setNeedClientAuth(true);
        } else {
            parameters.setWantClientAuth(args.bool(4));
        }
        engine.setSSLParameters(parameters);
        return new Session(engine, context.trust());
    }

    private static SNIHostName serverName(String name) {
        try {
            // This form takes underscores, which real names have.
            return new SNIHostName(name.replaceFirst("\\.$", "").getBytes(StandardCharsets.UTF_8));
        } catch (IllegalArgumentException malformed) {
            throw ScriptError.type("ERR_INVALID_ARG_VALUE", "The server name '" + name + "' is not a host name");
        }
    }

    private static List<X509Certificate> peerChain(Session session) {
        try {
            return Arrays.stream(session.engine().getSession().getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (SSLPeerUnverifiedException sentNone) {
            return List.of();
        }
    }

    private static @Nullable ScriptError judge(Session session) throws GeneralSecurityException {
        LateTrust.Fault fault =
                session.trust().judge(peerChain(session), session.engine().getUseClientMode());
        return fault == null ? null : ScriptError.of(fault.name(), fault.message);
    }

    /** The version, the cipher's two names, the ALPN choice and the server name that was asked for. */
    private static List<String> outcome(SSLEngine engine) {
        ExtendedSSLSession session = (ExtendedSSLSession) engine.getSession();
        String serverName = session.getRequestedServerNames().stream()
                .map(name -> new String(name.getEncoded(), StandardCharsets.US_ASCII))
                .findFirst()
                .orElse("");
        String protocol = engine.getApplicationProtocol();
        return List.of(
                session.getProtocol(),
                Ciphers.openSslName(session.getCipherSuite()),
                session.getCipherSuite(),
                protocol == null ? "" : protocol,
                serverName);
    }

    private static List<Map<String, Object>> peerCertificates(Session session, boolean wholeChain)
            throws GeneralSecurityException, InvalidNameException {
        List<X509Certificate> chain = new ArrayList<>(peerChain(session));
        if (wholeChain && !chain.isEmpty() && !LateTrust.isSelfIssued(chain.get(chain.size() - 1))) {
            X509Certificate root = session.trust().issuerOf(chain.get(chain.size() - 1));
            if (root != null) {
                chain.add(root);
            }
        }
        List<Map<String, Object>> described = new ArrayList<>();
        for (X509Certificate certificate : wholeChain || chain.isEmpty() ? chain : chain.subList(0, 1)) {
            described.add(Certificates.describe(certificate));
        }
        return described;
    }

    private static List<String> systemAuthorities() throws GeneralSecurityException {
        List<String> found = new ArrayList<>();
        for (X509Certificate authority : TlsContext.trustManager(null).getAcceptedIssuers()) {
            found.add(Certificates.toPem(authority));
        }
        return found;
    }
}
