package dev.twinbook.app.config;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Gives Kafka's clients their TLS from PEM files that may be renewed. Kafka's own factory reads its files only once. */
public final class KafkaSslEngines implements SslEngineFactory {
    private static final String CERTIFICATE = "twinbook.tls.certificate";
    private static final String KEY = "twinbook.tls.key";
    private static final String CA = "twinbook.tls.ca";

    private Map<String, ?> settings = Map.of();
    private @Nullable SSLContext context;

    /** The settings with which a client uses this class. */
    static Map<String, String> clientProperties(TlsConfig tls) {
        // A client would report a bad file only as its failure to start.
        tls.context();
        Map<String, String> properties = new HashMap<>();
        properties.put(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG, KafkaSslEngines.class.getName());
        properties.put(CERTIFICATE, Objects.toString(tls.certificate(), ""));
        properties.put(KEY, Objects.toString(tls.key(), ""));
        properties.put(CA, Objects.toString(tls.ca(), ""));
        return properties;
    }

    @Override
    public void configure(Map<String, ?> given) {
        settings = given;
        context = new TlsConfig(file(CERTIFICATE), file(KEY), file(CA)).context();
    }

    private @Nullable Path file(String key) {
        return settings.get(key) instanceof String path && !path.isEmpty() ? Path.of(path) : null;
    }

    private String @Nullable [] list(String key) {
        return settings.get(key) instanceof List<?> names && !names.isEmpty()
                ? names.stream().map(String::valueOf).toArray(String[]::new)
                : null;
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String endpointIdentification) {
        SSLEngine engine = Objects.requireNonNull(context).createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(endpointIdentification);
        parameters.setProtocols(list(SslConfigs.SSL_ENABLED_PROTOCOLS_CONFIG));
        parameters.setCipherSuites(list(SslConfigs.SSL_CIPHER_SUITES_CONFIG));
        engine.setSSLParameters(parameters);
        return engine;
    }

    @Override
    public SSLEngine createServerSslEngine(String host, int port) {
        throw new UnsupportedOperationException("only for clients");
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> next) {
        return false;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of();
    }

    @Override
    public @Nullable KeyStore keystore() {
        return null;
    }

    @Override
    public @Nullable KeyStore truststore() {
        return null;
    }

    @Override
    public void close() {}
}
