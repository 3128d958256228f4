package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.balance;
import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StepsTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpCalls bank =
            new HttpCalls(List.of(Twinbook.up().bank()), Twinbook.up().token());

    @AfterEach
    void heal() {
        tell("{'behave':'normal'}");
    }

    private JsonNode tell(String script) {
        return bank.post("/control", script.replace('\'', '"').getBytes(UTF_8)).orFail();
    }

    private long callbacksTaken() {
        return bank.get("/calls").orFail().path("callbacks taken").asLong();
    }

    private static String payout(String id, String account) {
        return """
                {"id":"%s","type":"payout","account":"%s","channel":"sandbox","amount":70,"currency":"USD","destination":"DE89"}\
                """.formatted(id, account);
    }

    @Test
    void moneyCrossesSetsOrComesBack() {
        submit(open("near", true), open("far@local-2", false)).succeeded();
        assertThat(submit(transfer("there", "near", "far@local-2", 5), transfer("astray", "near", "nobody@local-2", 7))
                        .each("reason"))
                .containsExactly("", "unknown_account");
        assertThat(balance("near")).isEqualTo(-5);
        assertThat(balance("far@local-2")).isEqualTo(5);
        assertThat(Twinbook.api()
                        .get("/v1/accounts/far@local-2/entries")
                        .orFail()
                        .at("/entries/0/command")
                        .asText())
                .isEqualTo("there");
    }

    @Test
    void anOperatorSettlesAStepAndTheBankSaysOtherwise() {
        submit(open("impatient", true)).succeeded();
        Twinbook.awaitNoStep();
        long suspense = Twinbook.api()
                .get("/v1/accounts/sys.suspense.USD")
                .body()
                .path("balance")
                .asLong();
        long callbacks = callbacksTaken();
        tell("{'behave':'late','delay':'PT5S','times':1}");
        assertThat(Twinbook.api()
                        .post("/v1/commands", payout("slow", "impatient").getBytes(UTF_8))
                        .status())
                .isEqualTo(202);
        String step = Twinbook.stepsOf("slow").get(0).path("step").asText();
        onSandbox("steps", "settle", step, "--outcome=failed", "--reason=no record")
                .succeeded();
        assertThat(balance("impatient")).isZero();

        await().atMost(TIMEOUT).until(() -> onSandbox("steps").out().contains("disputed"));
        assertThat(balance("sys.suspense.USD")).isEqualTo(suspense - 70);
        await().atMost(TIMEOUT).until(() -> callbacksTaken() > callbacks);
        onSandbox("steps", "resolve", step, "--reason=billed again").succeeded();
        assertThat(onSandbox("steps").out()).contains("No step is open");
    }

    @Test
    void kafkaGetsTheFinalReplyAfterThePendingOneAcrossACrash() {
        submit(open("patient", true)).succeeded();
        tell("{'behave':'down'}");
        Map<String, Object> kafka = Map.copyOf(ConfigFile.read(Sandbox.configIn(Twinbook.DIR))
                .city("local")
                .kafka()
                .clientProperties());
        try (var producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<>(kafka, new StringDeserializer(), new ByteArrayDeserializer())) {
            producer.send(new ProducerRecord<>("twinbook.commands", "patient", payout("owed", "patient")));
            consumer.assign(consumer.partitionsFor("twinbook.replies").stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            consumer.seekToBeginning(List.of());
            List<Status> statuses = new ArrayList<>();
            readUntil(consumer, statuses, Status.PENDING);
            onSandbox("sandbox", "kill", "local", "nodes").succeeded();
            tell("{'behave':'normal'}");
            onSandbox("sandbox", "start", "local", "nodes").succeeded();
            readUntil(consumer, statuses, Status.ACCEPTED);
            assertThat(statuses).startsWith(Status.PENDING).endsWith(Status.ACCEPTED);
        }
        assertThat(balance("patient")).isEqualTo(-70);
    }

    private static void readUntil(KafkaConsumer<String, byte[]> consumer, List<Status> statuses, Status wanted) {
        await().pollInSameThread().atMost(TIMEOUT).until(() -> {
            consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                if (record.key().equals("owed")) {
                    int header = WireFormat.HEADER_BYTES;
                    statuses.add(Schemas.REPLIES
                            .decode(record.value(), header, record.value().length - header)
                            .status());
                }
            });
            return statuses.contains(wanted);
        });
    }
}
