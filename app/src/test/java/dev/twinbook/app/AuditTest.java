package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.runtime.database.Database;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AuditTest {
    @BeforeAll
    static void pay() {
        Twinbook.submit(
                        Twinbook.open("audit-bank", true),
                        Twinbook.open("audited", false),
                        Twinbook.transfer("audit-1", "audit-bank", "audited", 250))
                .succeeded();
    }

    @Test
    void theRunbookForAWrongCacheWorks() throws IOException {
        // The report waits for the tables.
        Twinbook.onSandbox("report", "trial-balance").succeeded();
        try (Database sql = Runbook.database(Twinbook.up(), "local")) {
            AtomicLong wrong = new AtomicLong(250);
            List<Twinbook.Result> results = Runbook.follow(
                    "runbook-cache-wrong.md",
                    Twinbook.DIR,
                    () -> sql.update(
                            "update books.accounts set balance = ? where account = 'audited@local'",
                            wrong.incrementAndGet()));
            assertThat(results.get(0).out())
                    .contains(
                            "wrong: account audited@local, in the SQL tables",
                            "balance: found 251, expected 250",
                            "1 difference, 0 mended.");
            assertThat(results.get(1).out()).contains("1 difference, 1 mended.");
            assertThat(results.get(3).out()).endsWith("No difference.\n");
            assertThat(results.get(4).out()).contains("account audited@local");
        }
    }

    @Test
    void jobsAreReachedByThePaymentsPortAndByAConfiguration() throws IOException, InterruptedException {
        SandboxFile sandbox = Twinbook.up();
        JsonNode audit = Twinbook.spawn(
                        Map.of("TWINBOOK_TOKEN", sandbox.token()),
                        "audit",
                        "--json",
                        "--url",
                        sandbox.http(null).get(0))
                .succeeded()
                .lines()
                .get(0);
        assertThat(audit.get("findings")).isEmpty();
        assertThat(audit.at("/nodes/0/sets").findValuesAsText("set")).containsExactly("local", "local-2");

        JsonNode report = Twinbook.run(
                        "report",
                        "trial-balance",
                        "--format",
                        "json",
                        "--config",
                        Sandbox.configIn(Twinbook.DIR).toString())
                .succeeded()
                .lines()
                .get(0);
        assertThat(report.get("accounts"))
                .filteredOn(line -> line.get("account").asText().equals("audited@local"))
                .extracting(line -> line.get("credit").asLong())
                .containsExactly(250L);
    }

    @Test
    void wrongRequestsAreRefused() {
        assertThat(Twinbook.onSandbox("rebuild", "log").exitCode()).isEqualTo(2);
        Twinbook.Result alone = Twinbook.onSandbox("mend-log", "--set", "local", "--from", "local");
        assertThat(alone.exitCode()).isEqualTo(2);
        assertThat(alone.err()).contains("not another city");
        AdminPort stranger =
                new AdminPort(Twinbook.up().city("local").at("/admin/0").asText(), "not-the-token");
        assertThatThrownBy(() -> stranger.run(
                        "rebuild?stores=topic", new ProgressLines(new PrintWriter(new StringWriter())), line -> {}))
                .isInstanceOfSatisfying(
                        Failure.class, refusal -> assertThat(refusal.exitCode()).isEqualTo(2));
    }
}
