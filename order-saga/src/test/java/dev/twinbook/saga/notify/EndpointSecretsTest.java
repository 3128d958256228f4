package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.json.Json;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several nodes on one control Set. No endpoint is called. */
@Tag("slow")
class EndpointSecretsTest {
    private static final Caller ADMIN = Caller.system("here");
    private static final String FIRST = "the first node_secret";
    private static final String SECOND = "the second node_secret";
    private static final byte[] BODY = "{}".getBytes(UTF_8);

    private final Database database =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 4, Duration.ofMinutes(1));
    private final PostgresLog log = new PostgresLog(database);

    @TempDir
    Path folder;

    private SetWriter writer;
    private ControlView view;
    private ControlWriter control;

    private final class Node {
        final SimpleMeterRegistry meters = new SimpleMeterRegistry();
        final Webhooks webhooks;
        final SecretMonitor monitor;

        Node(String name, String nodeSecret) {
            webhooks = new Webhooks(
                    view,
                    new AddressCheck(List.of(IpRange.parse("127.0.0.1"))),
                    new SecretCipher(nodeSecret, folder.resolve(name)));
            monitor = new SecretMonitor(webhooks, control, ADMIN, meters);
            monitor.poll();
        }

        Webhooks.Issued add() {
            return webhooks.add(control, ADMIN, "shop@here", "http://127.0.0.1/hooks", null);
        }

        String rotate(String id, Duration overlap) {
            return webhooks.rotate(control, ADMIN, id, overlap).orElseThrow().secret();
        }

        void assertSigns(String id, Instant time, String... secrets) {
            assertThat(webhooks.signer(id, time).orElseThrow().headers("m", BODY, time))
                    .isEqualTo(new WebhookSigner(List.of(secrets)).headers("m", BODY, time));
        }
    }

    @BeforeEach
    void start() {
        log.install();
        String set = Names.CONTROL_SET;
        writer = new SetWriter(
                new WriterSettings(set, "here", ZoneOffset.UTC, folder.resolve("state")),
                () -> OneCitySession.open(set, log, new Lease(database, set, "node", Clock.systemUTC())),
                log,
                new SimpleMeterRegistry());
        view = new ControlView(log);
        control = new ControlWriter(view, writer);
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> control.append(ADMIN, "up", "1") > 0);
    }

    @AfterEach
    void stop() {
        writer.close();
        database.close();
    }

    @Test
    void aPayeeMayHaveTenEndpoints() {
        Webhooks webhooks = new Node("a", FIRST).webhooks;
        for (int i = 0; i < 10; i++) {
            webhooks.add(control, ADMIN, "shop@here", "http://127.0.0.1/" + i, null);
        }

        assertThatThrownBy(() -> webhooks.add(control, ADMIN, "shop@here", "http://127.0.0.1/10", null))
                .hasMessageContaining("may have 10 endpoints");
        webhooks.add(control, ADMIN, "other@here", "http://127.0.0.1/10", null);
        assertThat(webhooks.live()).hasSize(11);
    }

    @Test
    void onlyANodeWithTheConfigurationCanSign() {
        Webhooks.Issued added = new Node("a", FIRST).add();
        String id = added.webhook().id();
        String stored = String.valueOf(view.setting("webhook/" + id).value());
        assertThat(stored).doesNotContain(added.secret().substring("whsec_".length()));
        new Node("in another city", FIRST).assertSigns(id, Instant.now(), added.secret());

        Node stranger = new Node("stranger", SECOND);
        assertThat(stranger.webhooks.signer(id, Instant.now())).isEmpty();
        assertThat(stranger.monitor.report().advice()).contains("another node_secret");
        assertThat(stranger.meters
                        .get("twinbook.endpoint.secrets")
                        .tag("state", "key_missing")
                        .gauge()
                        .value())
                .isOne();
        assertThat(view.setting("webhook/" + id).value()).isEqualTo(stored);

        stranger.assertSigns(id, Instant.now(), stranger.rotate(id, Duration.ofDays(1)));
        assertThat(stranger.monitor.report()).isEqualTo(new SecretMonitor.Report(1, 0, 0, null));
    }

    @Test
    void aChangeOfTheConfigurationLosesNoSecret() throws IOException {
        Webhooks.Issued added = new Node("a", FIRST).add();
        String id = added.webhook().id();
        Node notYetRestarted = new Node("b", FIRST);
        String rotated = notYetRestarted.rotate(id, Duration.ofDays(1));

        Node restarted = new Node("a", SECOND);
        long version = view.setting("webhook/" + id).version();
        for (Node node : List.of(restarted, notYetRestarted, new Node("with an empty state folder", SECOND))) {
            node.monitor.poll();
            node.assertSigns(id, Instant.now(), rotated, added.secret());
        }
        assertThat(view.setting("webhook/" + id).version()).isEqualTo(version);
        try (Stream<Path> keys = Files.list(folder.resolve("a"))) {
            assertThat(keys)
                    .hasSize(2)
                    .allSatisfy(key -> assertThat(Files.getPosixFilePermissions(key))
                            .isEqualTo(PosixFilePermissions.fromString("rw-------")));
        }
    }

    @Test
    void eachEarlierSecretSignsUntilItsOverlapEnds() {
        Node node = new Node("a", FIRST);
        Webhooks.Issued added = node.add();
        String id = added.webhook().id();
        String answerLost = node.rotate(id, Duration.ofDays(1));
        String latest = node.rotate(id, Duration.ofDays(3));
        Instant now = Instant.now();
        node.assertSigns(id, now, latest, answerLost, added.secret());
        node.assertSigns(id, now.plus(Duration.ofDays(2)), latest, answerLost);
        node.assertSigns(id, now.plus(Duration.ofDays(4)), latest);

        for (int earlier = 2; earlier < 10; earlier++) {
            node.rotate(id, Duration.ofDays(1));
        }
        assertThatThrownBy(() -> node.rotate(id, Duration.ofDays(1))).hasMessageContaining("PT0S");
        node.assertSigns(id, now, node.rotate(id, Duration.ZERO));

        node.webhooks.remove(control, ADMIN, id);
        assertThat(node.webhooks.rotate(control, ADMIN, id, Duration.ZERO)).isEmpty();
        assertThat(node.webhooks.live()).isEmpty();
    }

    @Test
    void theFirstReleasesSecretSignsAndIsReportedUntilItIsRotated() {
        String secret = WebhookSigner.newSecret();
        control.update(
                ADMIN,
                "webhook/ep_1",
                Object.class,
                none -> Optional.of(Map.of(
                        "id", "ep_1",
                        "payee", "shop@here",
                        "url", "http://127.0.0.1/old",
                        "secret", secret,
                        "created_at", Instant.EPOCH)));
        Node node = new Node("a", FIRST);
        node.assertSigns("ep_1", Instant.now(), secret);
        assertThat(node.monitor.report().unencrypted()).isOne();
        assertThat(node.monitor.report().advice()).contains("rotate --state unencrypted");

        node.assertSigns("ep_1", Instant.now(), node.rotate("ep_1", Duration.ofDays(1)), secret);
        assertThat(node.monitor.report()).isEqualTo(new SecretMonitor.Report(1, 0, 0, null));
    }

    @Test
    void aNodeOfTheFirstReleaseReadsANewEndpointAndCannotSignWrongly() {
        String id = new Node("a", FIRST).add().webhook().id();
        JsonNode stored = Json.read(String.valueOf(view.setting("webhook/" + id).value()), JsonNode.class);

        assertThat(stored.fieldNames()).toIterable().containsOnly("id", "payee", "url", "secret", "created_at");
        String key = stored.get("secret").asText().substring("whsec_".length());
        assertThatThrownBy(() -> Base64.getDecoder().decode(key)).isInstanceOf(IllegalArgumentException.class);
    }

    /** The ciphertext was made with other software. Whatever a later version derives must still decrypt it. */
    @Test
    void aStoredSecretOpensForItsOwnEndpointAlone() {
        String stored =
                "encrypted:98f80f44042b248829a47f46.0b184eb10622bae4398dd6e1beae854baa6fe41955d5f2bb13f7a35568df";
        SecretCipher cipher = new SecretCipher(FIRST, folder.resolve("a"));

        assertThat(cipher.decrypt("ep_1", stored)).contains("whsec_c2VjcmV0");
        assertThat(cipher.decrypt("ep_2", stored)).isEmpty();
    }
}
