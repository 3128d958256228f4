package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.DIR;
import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.run;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shared sandbox's rules watch only the accounts whose names start with "risky". */
@Tag("slow")
class RiskTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Test
    void anAlertFreezesOnceThoughEverythingIsReplayed() throws Exception {
        submit(open("calm-1", true), open("calm-2", true), open("risky", false), open("risky-too", false))
                .succeeded();
        List<String> seqs = submit(
                        transfer("risk-1", "calm-1", "risky", 5),
                        transfer("risk-2", "calm-1", "risky", 6),
                        transfer("risk-3", "calm-2", "risky", 7))
                .succeeded()
                .each("seq");

        JsonNode first = awaitFrozenFor("risky");
        assertThat(first.get("seqs")).extracting(JsonNode::asText).containsExactly(seqs.get(1), seqs.get(2));
        assertThat(submit(transfer("risk-4", "risky", "calm-1", 1)).each("reason"))
                .containsExactly("account_frozen");
        submit("{\"id\":\"risk-5\",\"type\":\"unfreeze_account\",\"account\":\"risky\"}")
                .succeeded();

        onSandbox("sandbox", "kill", "local", "nodes").succeeded();
        forgetAllButTheLog();
        onSandbox("sandbox", "start", "local", "nodes").succeeded();

        assertThat(awaitFrozenFor("risky")).isEqualTo(first);
        submit(transfer("risk-6", "risky", "calm-1", 1)).succeeded();
        assertThat(onSandbox("alerts").succeeded().out())
                .contains("crowd", "risky@local")
                .doesNotContain("risky-too");
    }

    @Test
    void aFaultInTheSettingsIsNamedBeforeAnythingStarts(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("settings.yaml"),
                "\uFEFFrisk:\r\n  rules:\r\n    - {name: r, kind: fast, window: PT1M}\r\n");

        Twinbook.Result result = run("up", "--dir=" + folder);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("settings.yaml, line 3: risk.rules[0].kind must be one of");
    }

    private static JsonNode awaitFrozenFor(String account) {
        JsonNode alerts = await().atMost(TIMEOUT)
                .until(
                        () -> onSandbox("alerts", "--json", "--account", account)
                                .succeeded()
                                .lines()
                                .get(0)
                                .get("alerts"),
                        list -> list.path(0).path("freeze").asText().equals("done"));
        assertThat(alerts).hasSize(1);
        return alerts.get(0);
    }

    /** Leaves the city as a second one would be that has yet to see the events. */
    private static void forgetAllButTheLog() throws Exception {
        CityConfig city = ConfigFile.read(Sandbox.configIn(DIR)).city("local");
        new ServerFolder(city.nodes().get(0).state().resolve("risk")).deleteAll();
        try (var database = new Database(city.postgres().settings(), "test", 1, TIMEOUT);
                Admin kafka =
                        Admin.create(new HashMap<String, Object>(city.kafka().clientProperties()))) {
            database.update("delete from risk.alerts");
            await().atMost(TIMEOUT).ignoreExceptions().untilAsserted(() -> {
                if (!kafka.describeConsumerGroups(List.of("twinbook-risk"))
                        .all()
                        .get()
                        .get("twinbook-risk")
                        .members()
                        .isEmpty()) {
                    kafka.removeMembersFromConsumerGroup("twinbook-risk", new RemoveMembersFromConsumerGroupOptions())
                            .all()
                            .get();
                }
                kafka.deleteConsumerGroups(List.of("twinbook-risk")).all().get();
            });
            kafka.deleteTopics(List.of("twinbook-risk-watches-changelog", "twinbook-risk-payments-repartition"))
                    .all()
                    .get();
        }
    }
}
