package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.Secret;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.WireFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the AsyncAPI document to the running node, its registry and its broker. */
@Tag("slow")
class AsyncApiTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final JsonNode document = Twinbook.api().get("/asyncapi.json").orFail();

    @Test
    void eachAvroSchemaIsRegisteredUnderItsTopic() {
        for (String channel : List.of("commands", "replies", "events")) {
            byte[] request =
                    Json.write(Map.of("schema", schemaOf(channel).toString())).getBytes(UTF_8);
            assertThat(Twinbook.api()
                            .post("/registry/subjects/" + topic(channel) + "-value", request)
                            .status())
                    .as(channel)
                    .isEqualTo(200);
        }
    }

    @Test
    void theTopicsAndTheirRecordsAreAsDescribed() throws IOException {
        Map<String, ConsumerRecord<String, byte[]>> seen = new HashMap<>();
        try (var consumer = new KafkaConsumer<>(broker(), new StringDeserializer(), new ByteArrayDeserializer());
                var producer = new KafkaProducer<>(broker(), new StringSerializer(), new StringSerializer())) {
            List<String> topics = document.get("channels").findValuesAsText("address");
            await().atMost(TIMEOUT)
                    .pollInSameThread()
                    .untilAsserted(() -> assertThat(consumer.listTopics().keySet())
                            .filteredOn(topic -> topic.matches("twinbook\\.[a-z-]+"))
                            .containsExactlyInAnyOrderElementsOf(topics));
            List<TopicPartition> partitions = topics.stream()
                    .flatMap(topic -> consumer.partitionsFor(topic).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach(consumer::seek);

            producer.send(new ProducerRecord<>(topic("commands"), "async", Twinbook.open("async", false)));
            producer.send(new ProducerRecord<>(topic("commands"), "async", "no command"));
            await().atMost(TIMEOUT).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> seen.put(record.topic(), record));
                return seen.size() == topics.size();
            });
        }

        ConsumerRecord<String, byte[]> reply = seen.get(topic("replies"));
        assertThat(decode("replies", reply).get("id")).hasToString(reply.key());
        ConsumerRecord<String, byte[]> event = seen.get(topic("events"));
        assertThat(decode("events", event).get("set")).hasToString(event.key());
        assertThat(Stream.of(seen.get(topic("deadLetters")).headers().toArray()).map(Header::key))
                .containsExactlyInAnyOrderElementsOf(message("deadLetters")
                        .at("/headers/required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
    }

    private GenericRecord decode(String channel, ConsumerRecord<String, byte[]> record) throws IOException {
        byte[] value = record.value();
        BinaryDecoder in = DecoderFactory.get()
                .binaryDecoder(value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES, null);
        GenericRecord decoded = new GenericDatumReader<GenericRecord>(schemaOf(channel)).read(null, in);
        assertThat(in.isEnd()).isTrue();
        return decoded;
    }

    private String topic(String channel) {
        return document.path("channels").path(channel).path("address").asText();
    }

    private JsonNode message(String channel) {
        return document.at(document.path("channels")
                .path(channel)
                .findPath("$ref")
                .asText()
                .substring(1));
    }

    private Schema schemaOf(String channel) {
        return new Schema.Parser().parse(message(channel).at("/payload/schema").toString());
    }

    private static Map<String, Object> broker() {
        JsonNode kafka = Twinbook.up().city("local").path("kafka");
        return new KafkaConfig(
                        kafka.path("bootstrap").asText(),
                        kafka.path("username").asText(),
                        new Secret(kafka.path("password").asText()),
                        null,
                        Map.of(),
                        null,
                        Topics.MAX_MESSAGE_BYTES,
                        null)
                .settings()
                .clientProperties();
    }
}
