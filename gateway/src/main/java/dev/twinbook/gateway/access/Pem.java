package dev.twinbook.gateway.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/** Reads certificates and keys from PEM files. A fault is an IllegalArgumentException that names the file. */
public final class Pem {
    private Pem() {}

    /** @param certificate followed by any intermediate ones */
    public static KeyManagerFactory identity(Path certificate, Path key) {
        Certificate own = certificates(certificate).get(0);
        PemKeyCertOptions pair = new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(bytes(certificate)))
                .setKeyValue(Buffer.buffer(bytes(key)));
        try {
            // Vert.x itself is needed only to read paths.
            KeyManagerFactory keys = pair.getKeyManagerFactory(null);
            if (belongTogether(own, (X509KeyManager) keys.getKeyManagers()[0])) {
                return keys;
            }
        } catch (Exception e) {
            throw new IllegalArgumentException(
                    key + " must hold an RSA or EC private key in PEM, without a passphrase", e);
        }
        throw new IllegalArgumentException(key + " is not the key of the first certificate in " + certificate);
    }

    /** Otherwise the node would start, and every handshake fail. */
    private static boolean belongTogether(Certificate certificate, X509KeyManager keys)
            throws GeneralSecurityException {
        String kind = certificate.getPublicKey().getAlgorithm();
        Signature signature = Signature.getInstance(kind.equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(keys.getPrivateKey(keys.chooseServerAlias(kind, null, null)));
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }

    /** @param authorities the only ones to trust; null for those that Java trusts */
    public static SSLSocketFactory sockets(@Nullable KeyManagerFactory identity, @Nullable Path authorities) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    identity == null ? null : identity.getKeyManagers(),
                    trust(authorities).getTrustManagers(),
                    null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param authorities null for those that Java trusts */
    public static TrustManagerFactory trust(@Nullable Path authorities) {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities == null ? null : store(certificates(authorities)));
            return trust;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String text(Path file) {
        return new String(bytes(file), ISO_8859_1);
    }

    private static KeyStore store(List<Certificate> certificates) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : certificates) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        return store;
    }

    /** Java's reader stops at anything else in the file, such as a key or a byte order mark. */
    private static List<Certificate> certificates(Path file) {
        String blocks = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
                .matcher(text(file))
                .results()
                .map(block -> block.group() + "\n")
                .collect(Collectors.joining());
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no certificate in PEM");
        }
        try {
            return List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(blocks.getBytes(ISO_8859_1))));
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
