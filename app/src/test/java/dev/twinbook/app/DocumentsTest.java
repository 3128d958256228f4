package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.stream.EventStream;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.sandbox.InstalledPrograms;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

@Tag("slow")
class DocumentsTest {
    private static final String NAME = "terms@local-2";

    private static String put(String content) {
        return Twinbook.submit(Json.write(Map.of(
                        "id",
                        UUID.randomUUID(),
                        "type",
                        "put_document",
                        "document",
                        NAME,
                        "content",
                        content,
                        "metadata",
                        Map.of("by", "legal"))))
                .succeeded()
                .each("seq")
                .get(0);
    }

    private static String read(String query) throws IOException {
        try (InputStream body =
                Twinbook.api().download("/v1/documents/" + NAME + query).body()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private static Jedis master() {
        JsonNode redis = Twinbook.up().city("local").get("redis");
        DefaultJedisClientConfig login = DefaultJedisClientConfig.builder()
                .password(redis.get("password").asText())
                .build();
        try (Jedis sentinel =
                new Jedis(HostAndPort.from(redis.at("/sentinels/0").asText()), login)) {
            return new Jedis(
                    HostAndPort.from(String.join(
                            ":",
                            sentinel.sentinelGetMasterAddrByName(
                                    redis.get("master").asText()))),
                    login);
        }
    }

    @Test
    void aLargeDocumentReachesEveryStoreAndDamageIsNeitherServedNorKept() throws IOException {
        String large = "条款 ".repeat(300_000);
        assertThat(read("?read=cached&min_seq=" + put("draft"))).isEqualTo("draft");
        String seq = put(large);
        String key = CacheFormat.contentKey(NAME);
        try (Database sql = Runbook.database(Twinbook.up(), "local");
                Jedis redis = master()) {
            BooleanSupplier archived = () -> sql.query(
                            "select content from books.document_versions where document = ? order by version",
                            row -> row.getString(1),
                            NAME)
                    .equals(List.of("draft", large));
            await().atMost(Duration.ofSeconds(90))
                    .pollInSameThread()
                    .until(() -> archived.getAsBoolean() && large.equals(redis.get(key)));
            assertThat(recordBytes()).isBetween(1, Document.LARGE_BYTES);

            redis.set(key, "forged");
            sql.update(
                    "update books.document_versions set content = 'forged' where document = ? and version = 2", NAME);
            assertThat(read("?read=cached&min_seq=" + seq).equals(large)).isTrue();
            assertThat(Twinbook.onSandbox("audit", "--repair").out())
                    .contains("the content of " + NAME, "the row of " + NAME)
                    .doesNotContain("at offset");
            assertThat(redis.exists(key)).isFalse();
            assertThat(archived.getAsBoolean()).isTrue();

            sql.update("delete from books.document_versions where document = ?", NAME);
            Twinbook.onSandbox("rebuild", "sql").succeeded();
            assertThat(archived.getAsBoolean()).isTrue();
            assertThat(read("?version=1")).isEqualTo("draft");
        }
    }

    /** The size of the large version's record in Kafka. */
    private static int recordBytes() {
        Map<String, Object> properties = new KafkaSettings(ConfigFile.read(Sandbox.configIn(Twinbook.DIR))
                        .city("local")
                        .kafka()
                        .clientProperties())
                .clientProperties();
        try (KafkaConsumer<byte[], byte[]> events =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            events.assign(List.of(new TopicPartition(Topics.EVENTS, 1)));
            events.seekToBeginning(events.assignment());
            return await().atMost(Duration.ofSeconds(90))
                    .pollInSameThread()
                    .until(
                            () -> {
                                for (ConsumerRecord<byte[], byte[]> record : events.poll(Duration.ofMillis(100))) {
                                    Document document =
                                            EventStream.decode(record.value()).document();
                                    if (document != null
                                            && document.document().equals(NAME)
                                            && document.version() == 2) {
                                        return record.value().length;
                                    }
                                }
                                return 0;
                            },
                            bytes -> bytes > 0);
        }
    }

    @Test
    void theCashierNamesTheSandboxsChannel() {
        Twinbook.submit(Twinbook.open("cashier-shop", false), """
            {"id":"cashier-1","type":"create_order","order":"cashier-1","payee":"cashier-shop","amount":5,"currency":"USD"}""").succeeded();
        await().atMost(Duration.ofSeconds(90))
                .until(() -> Twinbook.api()
                        .get("/v1/orders/cashier-1/cashier?read=cached")
                        .orFail()
                        .get("channels")
                        .toString()
                        .equals("[\"sandbox\"]"));
    }

    @Test
    void theExamRuns() throws IOException, InterruptedException {
        Twinbook.up();
        Process exam = new ProcessBuilder(InstalledPrograms.java(
                        List.of("-XX:TieredStopAtLevel=1"),
                        "../examples/exam/Exam.java",
                        Twinbook.DIR.toString(),
                        "local-2",
                        "20"))
                .redirectErrorStream(true)
                .start();
        assertThat(new String(exam.getInputStream().readAllBytes(), UTF_8))
                .contains("SQL has marked 20 of 20 sheets")
                .containsPattern("student-\\d+ +4\\d of 50");
        assertThat(exam.waitFor()).isZero();
    }
}
