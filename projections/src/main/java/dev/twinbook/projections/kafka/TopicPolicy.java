package dev.twinbook.projections.kafka;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration says of a city's topics.
 *
 * @param copies null for one on each broker, up to three
 * @param maxMessageBytes the most that a topic is asked to take; a cluster may allow less
 * @param eventsRetention null to keep every event, unless the topic has a retention of its own
 */
public record TopicPolicy(
        @Nullable Integer copies,
        int maxMessageBytes,
        @Nullable Duration eventsRetention) {
    public static final TopicPolicy DEFAULT = new TopicPolicy(null, Topics.MAX_MESSAGE_BYTES, null);
}
