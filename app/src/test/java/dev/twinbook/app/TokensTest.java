package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.DIR;
import static dev.twinbook.app.Twinbook.createToken;
import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.runtime.database.Database;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class TokensTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Test
    void aTokenWorksUntilItIsRevokedAndItsNameIsNeverUsedAgain() {
        HttpCalls api = new HttpCalls(
                Twinbook.up().http(null), createToken("till", "--scopes=read,write", "--prefixes=till.,desk."));
        assertThat(api.post("/v1/commands", open("desk.1", false).getBytes(UTF_8))
                        .status())
                .isEqualTo(403);
        api.postJson(
                        "/v1/commands",
                        Map.of("id", "till.1", "type", "open_account", "account", "desk.1", "currency", "USD"))
                .orFail();
        assertThat(onSandbox("events", "--account=desk.1")
                        .succeeded()
                        .lines()
                        .get(0)
                        .at("/origin/token")
                        .asText())
                .isEqualTo("till");
        assertThat(onSandbox("tokens").succeeded().out()).contains("till", "active", "configured");

        assertThat(onSandbox("tokens", "reinstate", "till", "--json")
                        .succeeded()
                        .each("state"))
                .containsExactly("active");
        assertThat(onSandbox("tokens", "revoke", "till", "--json").succeeded().each("revoked_by"))
                .containsExactly("sandbox");

        assertThat(onSandbox("tokens", "reinstate", "till").err()).contains("revoked for good");
        assertThat(api.get("/v1/accounts/desk.1").status()).isEqualTo(401);
        onSandbox("tokens", "revoke", "till").succeeded();
        assertThat(onSandbox("tokens", "create", "till", "--scopes=read").err()).contains("choose another name");
    }

    @Test
    void aTokenIsWarnedOfBeforeItExpiresAndRefusedAfterwards() {
        HttpCalls lasting =
                new HttpCalls(Twinbook.up().http(null), createToken("week", "--scopes=read", "--expires=P7D"));
        HttpCalls brief =
                new HttpCalls(Twinbook.up().http(null), createToken("second", "--scopes=read", "--expires=PT1S"));

        assertThat(lasting.get("/v1/token").orFail().has("expires_at")).isTrue();
        await().atMost(TIMEOUT).until(() -> brief.get("/v1/token").status() == 401);
        assertThat(brief.get("/v1/token").body().path("detail").asText()).contains("this token expired at");
        assertThat(onSandbox("tokens").succeeded().out()).containsPattern("second .* expired");
        assertThat(lasting.get("/v1/status").orFail().get("tokens").toString())
                .contains("\"expiring\":1,\"expired\":1");

        onSandbox("tokens", "revoke", "week").succeeded();
        onSandbox("tokens", "revoke", "second").succeeded();
        assertThat(Twinbook.api().get("/v1/status").orFail().get("tokens").has("advice"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            create sandbox --scopes=read             | choose another name
            create kafka --scopes=read               | reserved
            create sys --scopes=read                 | reserved
            create a/b --scopes=read                 | name must be
            create a --scopes=read,root              | scopes must list
            create a --scopes=read --prefixes=       | prefixes must be
            create a --scopes=read --prefixes=,      | prefixes must be
            create a --scopes=read --prefixes=shop.* | no wildcard
            create a --scopes=read --prefixes=shop   | also cover shopper
            create a --scopes=read --expires=P3M     | expires must be
            create a --scopes=read --expires=-P1D    | expires must be
            create a --scopes=read --expires=P3651D  | expires must be
            revoke sandbox                           | in the configuration
            revoke nobody                            | no token has that name
            reinstate nobody                         | no token has that name
            """)
    void aWrongRequestIsExplained(String arguments, String explanation) {
        Twinbook.Result result = onSandbox(("tokens " + arguments).split(" "));

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains(explanation);
    }

    @Test
    void aTokensNameAndPrefixesMayFillTheirLimits() {
        createToken("n".repeat(64), "--scopes=read", "--prefixes=" + "p.,".repeat(63) + "p.");

        assertThat(onSandbox("tokens", "create", "n".repeat(65), "--scopes=read")
                        .err())
                .contains("name must be");
        assertThat(onSandbox("tokens", "create", "n", "--scopes=read", "--prefixes=" + "p.,".repeat(64) + "p.")
                        .err())
                .contains("prefixes must be");
    }

    @Test
    void noSecretIsInALogAnAnswerAProcessOrADerivedStore() throws Exception {
        String secret = createToken("unseen", "--scopes=admin");
        HttpCalls api = new HttpCalls(Twinbook.up().http(null), secret);
        api.post("/v1/commands", open("after-the-token", false).getBytes(UTF_8)).orFail();
        api.get("/v1/accounts/after-the-token/entries").orFail();
        Deployment deployment = ConfigFile.read(Sandbox.configIn(DIR));
        CityConfig city = deployment.city("local");
        String[] secrets = {
            secret,
            Tokens.hash(secret),
            Twinbook.up().token(),
            deployment.nodeSecret().value(),
            deployment.channels().get("sandbox").secret().value(),
            city.postgres().password().value(),
            city.kafka().password().value(),
            city.redis().password().value()
        };

        assertThat(commandLines())
                .contains("serve", "postgres", "redis-server", "KafkaBroker")
                .doesNotContain(secrets);
        assertThat(logs()).contains("ready").doesNotContain(secrets);
        assertThat(onSandbox("status", "--json").out()).contains("writers").doesNotContain(secrets);
        assertThat(onSandbox("tokens", "--json").out()).contains("unseen").doesNotContain(secrets);
        assertThat(onSandbox("events", "--set=sys").out())
                .contains("tokens/unseen")
                .doesNotContain(secrets);
        assertThat(onSandbox("tokens", "revoke", secret).err()).isNotEmpty().doesNotContain(secrets);
        assertThat(eventsTopic(city)).doesNotContain("tokens/").doesNotContain(secrets);
        try (CacheServer cache = new CacheServer(city.redis().settings())) {
            List<String> keys = new ArrayList<>();
            cache.scan("", keys::addAll);
            assertThat(keys).isNotEmpty().noneMatch(key -> key.contains("tokens/"));
            assertThat(cache.read("local", keys).values().toString()).doesNotContain(secrets);
        }
        try (Database sql = Runbook.database(Twinbook.up(), "local")) {
            ControlView control = new ControlView(new PostgresLog(sql));
            control.refresh();
            assertThat(control.setting("tokens/unseen").value())
                    .contains(Tokens.hash(secret))
                    .doesNotContain(secret);
        }
    }

    private static String commandLines() {
        ProcessHandle up = ProcessHandle.of(Twinbook.UP.pids().get(0)).orElseThrow();
        // Java's own account of a command line ends after 4 KB, within the class path.
        return Stream.concat(Stream.of(up), up.descendants())
                .map(process -> read(Path.of("/proc/" + process.pid() + "/cmdline"))
                        + process.info().commandLine())
                .collect(Collectors.joining("\n"));
    }

    private static String logs() throws IOException {
        List<Path> logs = new ArrayList<>(List.of(Twinbook.UP.log()));
        Files.walkFileTree(DIR, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.endsWith("data") || folder.endsWith("state")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.toString().endsWith(".log")) {
                    logs.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        assertThat(logs)
                .extracting(log -> log.getFileName().toString())
                .contains("node.log", "postgres.log", "kafka.log", "sentinel-1.log");
        return logs.stream().map(TokensTest::read).collect(Collectors.joining());
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    /** All of it, up to an event that came after the token. */
    private static String eventsTopic(CityConfig city) {
        Map<String, Object> login = Map.copyOf(city.kafka().clientProperties());
        try (var consumer = new KafkaConsumer<>(login, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor("twinbook.events").stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            consumer.seekToBeginning(List.of());
            StringBuilder all = new StringBuilder();
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(TIMEOUT)
                    .until(() -> {
                        consumer.poll(Duration.ofMillis(100)).forEach(record -> all.append(record.value()));
                        return ends.entrySet().stream()
                                        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue())
                                && all.indexOf("after-the-token") >= 0;
                    });
            return all.toString();
        }
    }
}
