package dev.twinbook.projections.kafka;

import java.util.HashMap;
import java.util.Map;

/**
 * How to reach a city's Kafka.
 *
 * @param properties of a client that can log in
 */
public record KafkaSettings(Map<String, String> properties, TopicPolicy policy) {
    public KafkaSettings(Map<String, String> properties) {
        this(properties, TopicPolicy.DEFAULT);
    }

    /** A new map, to which the caller adds its own. */
    public Map<String, Object> clientProperties() {
        Map<String, Object> all = new HashMap<>();
        all.put("enable.metrics.push", "false");
        all.putAll(properties);
        return all;
    }

    @Override
    public String toString() {
        return "Kafka at " + properties.get("bootstrap.servers");
    }
}
