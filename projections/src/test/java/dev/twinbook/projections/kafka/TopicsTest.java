package dev.twinbook.projections.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.TestCity;
import dev.twinbook.sandbox.TestServers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TopicsTest {
    private final Topics topics =
            new Topics(new KafkaSettings(TestServers.kafka().clientProperties()));

    @AfterEach
    void close() {
        topics.close();
    }

    @Test
    void aTopicWithTheBrokersDefaultsGetsTheSettingsThatItLacks() {
        assertEnsured("bare", Map.of(), Map.of("retention.ms", "-1", "max.message.bytes", "16777216"));
        assertThat(new TopicSettings(topics, "bare").keepsAll()).isTrue();
    }

    @Test
    void anOperatorsOwnSettingStays() {
        assertEnsured(
                "chosen",
                Map.of("retention.ms", "60000"),
                Map.of("retention.ms", "60000", "max.message.bytes", "16777216"));
        TopicSettings settings = new TopicSettings(topics, "chosen");
        assertThat(settings.keepsAll()).isFalse();
        assertThat(settings.problems(Topics.KEEP_ALL, Set.of())).isEmpty();
    }

    @Test
    void theBrokerTakesRecordsOfUpTo16MiB() throws Exception {
        topics.ensure("large", 1, Topics.KEEP_ALL);
        Map<String, Object> settings = new HashMap<>(TestServers.kafka().clientProperties());
        settings.put("max.request.size", 32 << 20);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            // Kafka's own framing counts too.
            producer.send(new ProducerRecord<>("large", new byte[(16 << 20) - 100]))
                    .get();

            assertThatThrownBy(() -> producer.send(new ProducerRecord<>("large", new byte[16 << 20]))
                            .get())
                    .hasCauseInstanceOf(RecordTooLargeException.class);
        }
    }

    private void assertEnsured(String topic, Map<String, String> made, Map<String, String> expected) {
        topics.call(kafka -> kafka.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(made)))
                .all());
        await().atMost(TestCity.TIMEOUT).ignoreExceptions().untilAsserted(() -> {
            topics.ensure(topic, 1, Topics.KEEP_ALL);
            assertThat(new TopicSettings(topics, topic).overrides()).isEqualTo(expected);
        });
    }
}
