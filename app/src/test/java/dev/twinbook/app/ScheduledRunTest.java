package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ScheduledRunTest {
    private static final String HEADINGS = "date,reference,amount\n";
    private static final String TOKEN = Twinbook.createToken("scheduler", "--scopes=finance");

    @Test
    void thePageRunsAndAFinanceTokenCarriesOn(@TempDir Path inbox) throws Exception {
        List<Twinbook.Result> results = Runbook.follow(
                "../finance/scheduled-run.md", Twinbook.DIR, line -> line.replace("examples/", "../examples/"));
        assertThat(results.get(2).out()).containsSubsequence("friday.csv", "monday.csv", "Reconciled");
        String[] run = {"reconcile", inbox.toString(), "--account=daily.bank"};

        Files.writeString(inbox.resolve("wednesday.csv"), HEADINGS + "2026-03-11,FEE,-1.00\n");
        Twinbook.Result found = asFinance(run);
        assertThat(found.exitCode()).as("%s", found).isEqualTo(1);
        assertThat(found.out()).contains("Missing: the day 2026-03-10, between monday.csv and wednesday.csv");
        awaitMetric("open_breaks", "1.0");
        asFinance("resolve", "1", "--account=daily.bank", "--note=fee", "--adjust=daily.sales")
                .succeeded();
        awaitMetric("oldest_break_seconds", "0.0");

        Files.writeString(inbox.resolve("tuesday.csv"), HEADINGS + "2026-03-10,X,seven\n");
        Twinbook.Result unreadable = Twinbook.onSandbox(run);
        assertThat(unreadable.exitCode()).isEqualTo(2);
        assertThat(unreadable.err()).contains("tuesday.csv, line 2");

        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (String day : List.of("2026-03-12", "2026-03-10")) {
                zip.putNextEntry(new ZipEntry(day + ".csv"));
                zip.write((HEADINGS + day + ",R,2.00\n").getBytes(UTF_8));
            }
        }
        JsonNode uploaded = admin(TOKEN)
                .post("/v1/reconciliations?account=daily.bank&name=week.zip&dry_run=true", archive.toByteArray())
                .orFail();
        assertThat(uploaded.get("files").findValuesAsText("to")).containsExactly("2026-03-10", "2026-03-12");
        assertThat(uploaded.get("breaks")).hasSize(2);
        assertThat(uploaded.get("missing")).isEmpty();
    }

    @Test
    void aFinanceTokenImportsAndSettlesButChangesNoDestination() throws Exception {
        Path accounts = Twinbook.scratchFile("account,currency,opening_balance,credit_limit\nfin:a,NOK,5.00,2.00\n");
        asFinance("import", "accounts", accounts.toString(), "--on=2025-12-31").succeeded();
        assertThat(Twinbook.balance("fin:a")).isEqualTo(500);
        asFinance("settle", "--day=2020-02-02", "--dry-run").succeeded();
        assertThat(admin(TOKEN)
                        .post("/v1/jobs/payout-to?account=fin:a&channel=sandbox&destination=X", new byte[0])
                        .status())
                .isEqualTo(403);
    }

    /** A token is given only through the environment, which takes a process of its own. */
    private static Twinbook.Result asFinance(String... words) throws IOException, InterruptedException {
        return Twinbook.spawn(
                Map.of(
                        "TWINBOOK_TOKEN",
                        TOKEN,
                        "TWINBOOK_URL",
                        Twinbook.up().http(null).get(0)),
                words);
    }

    private static void awaitMetric(String name, String value) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            try (InputStream text =
                    admin(Twinbook.up().token()).download("/metrics").body()) {
                assertThat(new String(text.readAllBytes(), UTF_8))
                        .contains(
                                "twinbook_reconciliation_" + name + "{subject=\"account daily.bank@local\"} " + value);
            }
        });
    }

    private static HttpCalls admin(String token) {
        return new HttpCalls(List.of(Twinbook.up().city("local").at("/admin/0").asText()), token);
    }
}
