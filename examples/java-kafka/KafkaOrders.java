import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes an order as Avro commands, and reads its replies and events, with none of Twinbook's own jars. */
public class KafkaOrders implements AutoCloseable {
    private static final String COMMANDS = "twinbook.commands";
    private static final String REPLIES = "twinbook.replies";
    private static final String EVENTS = "twinbook.events";
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Registry registry;
    private final KafkaProducer<String, byte[]> producer;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Map<String, List<GenericRecord>> seen = Map.of(REPLIES, new ArrayList<>(), EVENTS, new ArrayList<>());

    public static void main(String[] arguments) throws Exception {
        String folder = System.getenv().getOrDefault("SANDBOX", ".twinbook");
        String shop = "kafka-shop-" + UUID.randomUUID();
        String order = "kafka-order-" + UUID.randomUUID();
        try (KafkaOrders ledger = new KafkaOrders(JSON.readTree(new File(folder, "sandbox.json")))) {
            ledger.send(shop, "open_account", Map.of("account", shop, "currency", "USD"));
            ledger.send(order, "create_order", Map.of("order", order, "payee", shop, "amount", 2500L, "currency", "USD"));
            ledger.send(order, "pay_order", Map.of("order", order, "channel", "sandbox"));
        }
    }

    KafkaOrders(JsonNode sandbox) throws IOException {
        JsonNode city = sandbox.path("cities").elements().next();
        registry = new Registry(city.at("/http/0").asText() + "/registry", sandbox.path("token").asText());
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", city.at("/kafka/bootstrap").asText(),
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required username=%s password=%s;"
                                .formatted(city.at("/kafka/username"), city.at("/kafka/password")));
        producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
        // From now on. A lasting service subscribes with a group.id, so that Kafka remembers how far it has read.
        List<TopicPartition> partitions = seen.keySet().stream()
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    /** @param key the order or account, so that its commands stay in order */
    void send(String key, String type, Map<String, Object> fields) throws Exception {
        String id = key + "-" + type;
        GenericRecordBuilder command = registry.newCommand().set("id", id).set("type", type);
        fields.forEach(command::set);
        producer.send(new ProducerRecord<>(COMMANDS, key, registry.encode(command.build()))).get();

        GenericRecord reply = find(REPLIES, value -> has(value, "id", id) && !has(value, "status", "pending"));
        GenericRecord event = find(EVENTS, value -> has(value, "set", reply.get("set")) && has(value, "seq", reply.get("seq")));
        System.out.println(type + ": " + reply.get("status") + ", " + event.get("type"));
    }

    private GenericRecord find(String topic, Predicate<GenericRecord> wanted) throws IOException {
        for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); ) {
            for (GenericRecord value : seen.get(topic)) {
                if (wanted.test(value)) {
                    return value;
                }
            }
            for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                seen.get(record.topic()).add(registry.decode(record.value()));
            }
        }
        throw new IOException("nothing came on " + topic + "; it is safe to publish the same command again");
    }

    /** Avro reads text as its own Utf8, which equals no String. */
    private static boolean has(GenericRecord record, String field, Object value) {
        return String.valueOf(record.get(field)).equals(String.valueOf(value));
    }

    @Override
    public void close() {
        producer.close();
        consumer.close();
    }

    /** The Confluent wire format: a zero byte, the schema's id in four bytes, and the Avro record. */
    private static class Registry {
        private static final int HEADER_BYTES = 5;

        private final String url;
        private final String authorization;
        private final int commandSchemaId;
        private final Map<Integer, Schema> schemas = new HashMap<>();

        Registry(String url, String token) throws IOException {
            this.url = url;
            authorization = "Basic " + Base64.getEncoder().encodeToString(("shop:" + token).getBytes(UTF_8));
            commandSchemaId = get("/subjects/" + COMMANDS + "-value/versions/latest").path("id").asInt();
        }

        GenericRecordBuilder newCommand() throws IOException {
            return new GenericRecordBuilder(schema(commandSchemaId));
        }

        byte[] encode(GenericRecord command) throws IOException {
            ByteArrayOutputStream value = new ByteArrayOutputStream();
            value.write(ByteBuffer.allocate(HEADER_BYTES).put((byte) 0).putInt(commandSchemaId).array());
            new GenericDatumWriter<>(command.getSchema())
                    .write(command, EncoderFactory.get().directBinaryEncoder(value, null));
            return value.toByteArray();
        }

        GenericRecord decode(byte[] value) throws IOException {
            return new GenericDatumReader<GenericRecord>(schema(ByteBuffer.wrap(value).getInt(1)))
                    .read(null, DecoderFactory.get().binaryDecoder(value, HEADER_BYTES, value.length - HEADER_BYTES, null));
        }

        private Schema schema(int id) throws IOException {
            if (!schemas.containsKey(id)) {
                schemas.put(id, new Schema.Parser().parse(get("/schemas/ids/" + id).path("schema").asText()));
            }
            return schemas.get(id);
        }

        private JsonNode get(String path) throws IOException {
            URLConnection http = URI.create(url + path).toURL().openConnection();
            http.setRequestProperty("Authorization", authorization);
            http.setReadTimeout((int) PATIENCE.toMillis());
            try (InputStream body = http.getInputStream()) {
                return JSON.readTree(body);
            }
        }
    }
}
