package dev.twinbook.app.config;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.TopicPolicy;
import dev.twinbook.projections.kafka.Topics;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A city's Kafka cluster.
 *
 * @param username with the password, a SASL login: PLAIN, unless the properties choose a SCRAM mechanism
 * @param properties any other settings for every client
 */
public record KafkaConfig(
        String bootstrap,
        @Nullable String username,
        @Nullable Secret password,
        @Nullable TlsConfig tls,
        Map<String, Secret> properties,
        @Nullable Integer replicationFactor,
        @Default("16777216") int maxMessageBytes,
        @Nullable Duration eventsRetention) {
    private static final int MAX_COPIES = 16;
    private static final int MIN_MESSAGE_BYTES = 500_000;

    public KafkaConfig {
        BadKey.unless(
                replicationFactor == null || (replicationFactor >= 1 && replicationFactor <= MAX_COPIES),
                "replication_factor",
                "must be from 1 to " + MAX_COPIES);
        BadKey.unless(
                maxMessageBytes >= MIN_MESSAGE_BYTES && maxMessageBytes <= Topics.MAX_MESSAGE_BYTES,
                "max_message_bytes",
                "must be from " + MIN_MESSAGE_BYTES + " to " + Topics.MAX_MESSAGE_BYTES);
        BadKey.unless(
                eventsRetention == null || eventsRetention.toSeconds() >= 1,
                "events_retention",
                "must be at least PT1S");
        try {
            addresses(bootstrap);
        } catch (IllegalArgumentException e) {
            throw new BadKey("bootstrap", "must be host:port, or several with commas between");
        }
        BadKey.unless((username == null) == (password == null), "username", "and password go together");
        Secret protocol = properties.get("security.protocol");
        BadKey.unless(
                tls == null || protocol == null || protocol.value().endsWith("SSL"),
                "properties.security.protocol",
                "must be SSL or SASL_SSL beside tls");
        for (String key : properties.keySet()) {
            BadKey.unless(
                    tls == null || !key.matches("ssl\\.(key|trust).*"),
                    "properties." + key,
                    "is of no use beside tls; name every certificate and key in only one of them");
        }
    }

    public KafkaSettings settings() {
        return new KafkaSettings(
                clientProperties(), new TopicPolicy(replicationFactor, maxMessageBytes, eventsRetention));
    }

    public List<Address> brokers() {
        return addresses(bootstrap);
    }

    boolean usesTls() {
        Secret protocol = properties.get("security.protocol");
        return protocol == null
                ? tls != null
                : protocol.value().toUpperCase(Locale.ROOT).endsWith("SSL");
    }

    public Map<String, String> clientProperties() {
        Map<String, String> all = new HashMap<>(tls == null ? Map.of() : KafkaSslEngines.clientProperties(tls));
        properties.forEach((key, value) -> all.put(key, value.value()));
        all.put("bootstrap.servers", bootstrap);
        all.putIfAbsent("security.protocol", (username == null ? "" : "SASL_") + (tls == null ? "PLAINTEXT" : "SSL"));
        if (username != null && password != null) {
            String module =
                    all.computeIfAbsent("sasl.mechanism", key -> "PLAIN").startsWith("SCRAM")
                            ? "scram.ScramLoginModule"
                            : "plain.PlainLoginModule";
            all.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.%s required username=%s password=%s;"
                            .formatted(module, quoted(username), quoted(password.value())));
        }
        return Map.copyOf(all);
    }

    private static List<Address> addresses(String bootstrap) {
        return Arrays.stream(bootstrap.split(",", -1)).map(Address::parse).toList();
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
