package dev.twinbook.projections.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a city's Kafka.
 *
 * @param username with the password, a SASL/PLAIN login
 * @param properties further settings for every client; they win over those made here
 */
public record KafkaSettings(
        String bootstrap,
        @Nullable String username,
        @Nullable String password,
        Map<String, String> properties) {
    private static final String BOOTSTRAP = "bootstrap.servers";

    /** From the properties of a client that can already log in. */
    public static KafkaSettings of(Map<String, String> clientProperties) {
        return new KafkaSettings(
                requireNonNull(clientProperties.get(BOOTSTRAP), BOOTSTRAP), null, null, clientProperties);
    }

    /** A new map, to which the caller adds its own. */
    public Map<String, Object> clientProperties() {
        Map<String, Object> all = new HashMap<>();
        all.put(BOOTSTRAP, bootstrap);
        all.put("enable.metrics.push", "false");
        if (username != null && password != null) {
            all.put("security.protocol", "SASL_PLAINTEXT");
            all.put("sasl.mechanism", "PLAIN");
            all.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required username=" + quoted(username)
                            + " password=" + quoted(password) + ";");
        }
        all.putAll(properties);
        return all;
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    public String toString() {
        return "Kafka at " + bootstrap;
    }
}
