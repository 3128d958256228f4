package dev.twinbook.app.demo;

import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** An upstream system that sends its orders over Kafka, and reads the replies topic. */
final class KafkaShop implements AutoCloseable {
    private static final String COMMANDS = "twinbook.commands";
    private static final String REPLIES = "twinbook.replies";

    private final Map<String, Object> connection;
    private final KafkaProducer<String, String> producer;
    private int sent;

    KafkaShop(Map<String, String> connection) {
        this.connection = Map.copyOf(connection);
        this.producer = new KafkaProducer<>(this.connection, new StringSerializer(), new StringSerializer());
    }

    /** Keyed by order, so that each order's commands stay in their sequence. */
    void send(List<MarketDay.Sale> sales) {
        for (MarketDay.Sale sale : sales) {
            sale.commands().forEach(command -> producer.send(new ProducerRecord<>(COMMANDS, sale.order(), command)));
            sent += sale.commands().size();
        }
        producer.flush();
    }

    int sent() {
        return sent;
    }

    /** How many commands have been accepted, once all have a reply or the time is up. */
    long awaitAccepted(Duration limit) {
        Map<String, Status> statuses = new HashMap<>();
        try (var consumer = new KafkaConsumer<>(connection, new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(REPLIES).stream()
                    .map(partition -> new TopicPartition(REPLIES, partition.partition()))
                    .toList());
            consumer.seekToBeginning(List.of());
            Waiting.until(limit, () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                    byte[] value = record.value();
                    Reply reply = Schemas.REPLIES.decode(
                            value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES);
                    statuses.put(record.key(), reply.status());
                });
                return statuses.size() >= sent;
            });
        }
        return statuses.values().stream().filter(Status.ACCEPTED::equals).count();
    }

    @Override
    public void close() {
        producer.close();
    }
}
