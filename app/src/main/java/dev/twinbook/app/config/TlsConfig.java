package dev.twinbook.app.config;

import dev.twinbook.app.Failure;
import dev.twinbook.gateway.access.Pem;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The PEM files of one end of TLS connections. They are read when needed, so a client needs no node's key.
 *
 * @param certificate with the key, what this end shows
 * @param ca the authorities that it trusts; null for those that Java trusts
 */
public record TlsConfig(
        @Nullable Path certificate,
        @Nullable Path key,
        @Nullable Path ca) {
    public TlsConfig {
        BadKey.unless((certificate == null) == (key == null), "certificate", "and key go together");
    }

    public @Nullable KeyManagerFactory identity() {
        return certificate == null || key == null ? null : reading(() -> Pem.identity(certificate, key));
    }

    public TrustManagerFactory trust() {
        return reading(() -> Pem.trust(ca));
    }

    public SSLSocketFactory sockets() {
        return context().getSocketFactory();
    }

    SSLContext context() {
        return reading(() -> Pem.context(identity(), ca));
    }

    /** For the query of a JDBC URL. */
    String postgresOptions() {
        return "sslmode=verify-full"
                + (ca == null ? "&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory" : option("sslrootcert", ca))
                + option("sslcert", certificate)
                + option("sslkey", key);
    }

    private static String option(String name, @Nullable Path file) {
        return file == null ? "" : "&" + name + "=" + PostgresConfig.encoded(file.toString());
    }

    private static <T> T reading(Supplier<T> files) {
        try {
            return files.get();
        } catch (IllegalArgumentException e) {
            throw Failure.usage("TLS: " + e.getMessage());
        }
    }
}
