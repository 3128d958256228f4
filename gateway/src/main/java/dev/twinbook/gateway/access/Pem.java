package dev.twinbook.gateway.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.twinbook.gateway.access.RenewedIdentity.KeyAndChain;
import dev.twinbook.runtime.tls.Renewable;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Reads certificates and keys from PEM files, and again when the files change. A fault at the first reading is an
 * IllegalArgumentException that names the file.
 */
public final class Pem {
    private Pem() {}

    /** @param certificate followed by any intermediate ones */
    public static KeyManagerFactory identity(Path certificate, Path key) {
        Renewable<KeyAndChain> files = new Renewable<>(List.of(certificate, key), () -> keyAndChain(certificate, key));
        try {
            // Vert.x itself is needed only to read paths.
            return KeyCertOptions.wrap(new RenewedIdentity(files)).getKeyManagerFactory(null);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyAndChain keyAndChain(Path certificate, Path key) {
        List<X509Certificate> chain = certificates(certificate);
        PemKeyCertOptions pair = new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(bytes(certificate)))
                .setKeyValue(Buffer.buffer(bytes(key)));
        try {
            X509KeyManager keys =
                    (X509KeyManager) pair.getKeyManagerFactory(null).getKeyManagers()[0];
            PublicKey own = chain.get(0).getPublicKey();
            PrivateKey secret = keys.getPrivateKey(keys.chooseServerAlias(own.getAlgorithm(), null, null));
            if (belongTogether(own, secret)) {
                return new KeyAndChain(UUID.randomUUID().toString(), secret, chain);
            }
        } catch (Exception e) {
            throw new IllegalArgumentException(
                    key + " must hold the certificate's RSA or EC private key in PEM, without a passphrase", e);
        }
        throw new IllegalArgumentException(key + " is not the key of the first certificate in " + certificate);
    }

    /** Otherwise every handshake would fail. */
    private static boolean belongTogether(PublicKey own, PrivateKey secret) throws GeneralSecurityException {
        Signature signature =
                Signature.getInstance(own.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(own);
        return signature.verify(signed);
    }

    /** @param authorities the only ones to trust; null for those that Java trusts */
    public static SSLContext context(@Nullable KeyManagerFactory identity, @Nullable Path authorities) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity == null ? null : identity.getKeyManagers(),
                    trust(authorities).getTrustManagers(),
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param authorities null for those that Java trusts */
    public static TrustManagerFactory trust(@Nullable Path authorities) {
        if (authorities == null) {
            return trustOnce(null);
        }
        Renewable<X509ExtendedTrustManager> file = new Renewable<>(List.of(authorities), () ->
                (X509ExtendedTrustManager) trustOnce(authorities).getTrustManagers()[0]);
        try {
            return TrustOptions.wrap(new RenewedTrust(file)).getTrustManagerFactory(null);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static TrustManagerFactory trustOnce(@Nullable Path authorities) {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities == null ? null : store(certificates(authorities)));
            return trust;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String text(Path file) {
        return new String(bytes(file), ISO_8859_1);
    }

    private static KeyStore store(List<X509Certificate> certificates) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : certificates) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        return store;
    }

    /** Java's reader stops at anything else in the file, such as a key or a byte order mark. */
    private static List<X509Certificate> certificates(Path file) {
        String text = text(file);
        String blocks = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
                .matcher(text)
                .results()
                .map(block -> block.group() + "\n")
                .collect(Collectors.joining());
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no certificate in PEM");
        }
        if (text.lastIndexOf("-----BEGIN CERTIFICATE") > text.lastIndexOf("-----END CERTIFICATE-----")) {
            throw new IllegalArgumentException(file + " ends within a certificate");
        }
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(blocks.getBytes(ISO_8859_1)))
                    .stream()
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(file + " holds a damaged certificate", e);
        }
    }

    private static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot read " + file + (Files.exists(file) ? "" : ": there is no such file"), e);
        }
    }
}
