package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.scratchFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ReconcileTest {
    @Test
    void theWalkThroughRuns() throws IOException {
        Twinbook.up();
        Map<String, String> paths = new HashMap<>(Map.of("examples/", "../examples/"));
        for (String name : List.of("bank.csv", "bank-later.csv")) {
            paths.put(
                    " " + name,
                    " "
                            + scratchFile(Files.readString(Path.of("../examples/finance", name))
                                    .replace("TODAY", today())));
        }
        List<Twinbook.Result> results = Runbook.follow(
                "../finance/walk-through.md",
                Twinbook.DIR,
                line -> paths.keySet().stream()
                        .reduce(line, (changed, name) -> changed.replace(name, paths.getOrDefault(name, name))));

        assertThat(results)
                .anySatisfy(result -> assertThat(result.out())
                        .contains("amount", "INV-1002", "only_theirs", "INV-1004", "Open breaks: 3."));
        assertThat(results).anySatisfy(result -> assertThat(result.out()).contains("Reconciled", "295.04 USD"));
        assertThat(Twinbook.balance("till")).isEqualTo(29_504);
        assertThat(Twinbook.balance("bank-fees")).isEqualTo(500);
    }

    @Test
    void aDayWithTheSimulatedBankHasNoBreak() throws IOException {
        Twinbook.submit(Stream.of("local", "local-2")
                        .flatMap(set -> Stream.of(
                                        "{'id':'swiss-open','type':'open_account','account':'swiss@SET','currency':'CHF'}",
                                        "{'id':'swiss-create','type':'create_order','order':'clock@SET','payee':'swiss@SET','amount':9000,'currency':'CHF'}",
                                        "{'id':'swiss-pay','type':'pay_order','order':'clock@SET','channel':'sandbox'}")
                                .map(line -> line.replace("SET", set).replace('\'', '"')))
                        .toArray(String[]::new))
                .succeeded();
        Twinbook.submit(Stream.of(
                                "{'id':'swiss-refund','type':'refund_order','order':'clock','amount':1000}",
                                "{'id':'swiss-payout','type':'payout','account':'swiss','channel':'sandbox','amount':2000,'currency':'CHF','destination':'CH1'}")
                        .map(line -> line.replace('\'', '"'))
                        .toArray(String[]::new))
                .succeeded();
        Path statement = Twinbook.SCRATCH.resolve("simulated.csv");
        Files.copy(
                new HttpCalls(List.of(Twinbook.up().bank()), Twinbook.up().token())
                        .download("/statement")
                        .body(),
                statement);

        JsonNode result = onSandbox("reconcile", statement.toString(), "--channel=sandbox", "--json", "--dry-run")
                .lines()
                .get(0);

        // Other tests make this bank misbehave, in other currencies.
        assertThat(result.get("breaks"))
                .noneMatch(each -> each.get("difference").has("CHF"));
        assertThat(result.get("proofs"))
                .anySatisfy(
                        proof -> assertThat(proof.toString()).contains("CHF", "\"ours\":15000", "\"theirs\":15000"));
    }

    @Test
    void twoAccountsAreReconciledAsOneWithTheirFees() throws IOException {
        Twinbook.submit(
                        Twinbook.open("pair-source", true),
                        Twinbook.open("pair-a", false),
                        Twinbook.open("pair-b", false),
                        Twinbook.open("pair-fees", false),
                        Twinbook.transfer("pair-1", "pair-source", "pair-a", 700),
                        Twinbook.transfer("pair-2", "pair-source", "pair-b", 900))
                .succeeded();
        String file = scratchFile("date,reference,amount,fee\nDAY,pair-1,7.00,0.10\nDAY,pair-2,9.00,0.20\n"
                        .replace("DAY", today()))
                .toString();

        onSandbox(
                        "reconcile",
                        file,
                        "--account=pair-a",
                        "--account=pair-b",
                        "--book-fees-to=pair-fees",
                        "--opening-balance=50.00")
                .succeeded();

        assertThat(Stream.of("pair-a", "pair-b", "pair-fees").map(Twinbook::balance))
                .containsExactly(690L, 880L, 30L);
        assertThat(onSandbox("reconcile", file, "--account=pair-a").exitCode()).isEqualTo(2);
        onSandbox("breaks", "--account=pair-b", "--undo").succeeded();
        assertThat(Twinbook.balance("pair-fees")).isZero();
    }

    @Test
    void anUploadIsMatchedAndCanBeTakenBack() {
        Twinbook.submit(
                        Twinbook.open("upload-source", true),
                        Twinbook.open("uploaded", false),
                        Twinbook.transfer("upload-1", "upload-source", "uploaded", 700))
                .succeeded();
        HttpCalls admin = new HttpCalls(
                List.of(Twinbook.up().city("local").path("admin").path(0).asText()),
                Twinbook.up().token());
        String path = "/v1/reconciliations?account=uploaded&name=x.csv";
        HttpCalls.Answer unreadable =
                admin.post(path, ("date,reference,amount\n" + today() + ",upload-1,seven\n").getBytes(UTF_8));
        assertThat(unreadable.status()).isEqualTo(400);
        assertThat(unreadable.body().path("detail").asText()).startsWith("x.csv, line 2");

        JsonNode result = admin.post(path, ("date,reference,amount\n" + today() + ",upload-1,7.50\n").getBytes(UTF_8))
                .orFail();

        assertThat(result.at("/breaks/0/ours/0/command").asText()).isEqualTo("upload-1");
        assertThat(result.at("/breaks/0/theirs/0/amount").asLong()).isEqualTo(750);
        assertThat(onSandbox("close", "--day=2020-02-02", "--json").succeeded().out())
                .contains("upload-1");
        assertThat(onSandbox("resolve", "9", "--account=uploaded", "--note=x").exitCode())
                .isEqualTo(2);
        assertThat(onSandbox("breaks", "--undo", "--account=uploaded")
                        .succeeded()
                        .out())
                .contains("x.csv");
        onSandbox("breaks", "--account=uploaded").succeeded();
        assertThat(onSandbox("reconcile", "../examples/statements/bank.csv", "--account=nobody-at-all")
                        .exitCode())
                .isEqualTo(2);
    }

    @Test
    void anUndoNamesItsChangeAndReversesItsAdjustment() {
        Twinbook.submit(Twinbook.open("undo-till", true), Twinbook.open("undo-fees", false))
                .succeeded();
        String line = "date,reference,amount,currency\n" + today() + ",FEE,-5.00,";
        Twinbook.Result pounds =
                onSandbox("reconcile", scratchFile(line + "GBP\n").toString(), "--account=undo-till");
        assertThat(pounds.exitCode()).isEqualTo(2);
        assertThat(pounds.err()).contains("GBP", "USD");
        String fee = scratchFile(line + "USD\n").toString();
        assertThat(onSandbox("reconcile", fee, "--account=undo-till").out()).containsPattern("change +1");
        assertThat(onSandbox("reconcile", fee, "--account=undo-till").out())
                .contains("Lines taken for repeats: 1", "-5.00 USD");
        assertThat(onSandbox("resolve", "1", "--account=undo-till", "--note=fee", "--adjust=undo-fees")
                        .succeeded()
                        .out())
                .contains("change 2");
        assertThat(onSandbox("breaks", "--undo", "--change=1", "--account=undo-till")
                        .exitCode())
                .isEqualTo(2);

        String first =
                onSandbox("breaks", "--undo", "--account=undo-till").succeeded().out();
        String again = onSandbox("breaks", "--undo", "--change=2", "--account=undo-till")
                .succeeded()
                .out();

        assertThat(first)
                .contains("the resolution of break 1 (change 2)", "Reversed")
                .isEqualTo(again);
        assertThat(Twinbook.balance("undo-fees")).isZero();
        assertThat(onSandbox("breaks", "--account=undo-till").out()).contains("FEE");
        onSandbox("breaks", "--undo", "--change=1", "--account=undo-till").succeeded();
    }

    @Test
    void statementShowsAFileWithoutAService() {
        assertThat(Twinbook.run("statement", "../examples/statements/stripe.csv", "--json")
                        .succeeded()
                        .lines()
                        .get(0)
                        .at("/entries/1")
                        .toString())
                .isEqualTo(
                        "{\"reference\":\"ORDER-1001\",\"date\":\"2026-03-13\",\"amount\":-2000,\"currency\":\"USD\"}");
        String table = "date,amount,currency,balance\n2026-03-02,1.00,USD,1.00\n2026-03-03,%s,USD,9.00\n";
        assertThat(Twinbook.run(
                                "statement",
                                scratchFile(table.formatted("2.00")).toString())
                        .exitCode())
                .isEqualTo(1);
        Twinbook.Result unreadable =
                Twinbook.run("statement", scratchFile(table.formatted("two")).toString());
        assertThat(unreadable.exitCode()).isEqualTo(2);
        assertThat(unreadable.err()).contains("line 3");
    }

    @Test
    void aSavedProfileReadsLaterFilesUnlessAnotherIsGiven(@TempDir Path nothing) {
        Twinbook.submit(Twinbook.open("profiled", false)).succeeded();
        String file = scratchFile("Wann;Wieviel;Sonst\n2026-03-02;7,00;9,00\n").toString();
        String columns = "{\"columns\":{\"date\":\"Wann\",\"amount\":\"%s\"}}";
        new HttpCalls(List.of(Twinbook.up().console()), Twinbook.up().token())
                .post(
                        "/v1/reconciliations/profile?account=profiled",
                        columns.formatted("Wieviel").getBytes(UTF_8))
                .orFail();

        assertThat(onSandbox("reconcile", file, "--account=profiled", "--dry-run")
                        .out())
                .contains("7.00 USD");
        String other = "--profile=" + scratchFile(columns.formatted("Sonst"));
        assertThat(onSandbox("reconcile", file, "--account=profiled", "--dry-run", other)
                        .out())
                .contains("9.00 USD");
        // Without the service its profile is not known, so the file may be right.
        assertThat(Twinbook.run("reconcile", file, "--account=profiled", "--dir=" + nothing)
                        .exitCode())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"seven, USD, 2", "7.00, USD, 3", "7.00, '', 3", "7.00, GOLD, 3"})
    void withoutAServiceOnlyAFileThatNoLedgerCouldReadIsWrongInput(
            String amount, String currency, int exitCode, @TempDir Path nothing) {
        Path file = scratchFile("date,amount,currency\n2026-03-02," + amount + "," + currency + "\n");
        assertThat(Twinbook.run("reconcile", file.toString(), "--channel=sandbox", "--dir=" + nothing)
                        .exitCode())
                .isEqualTo(exitCode);
    }

    private static String today() {
        return LocalDate.now(ZoneOffset.UTC).toString();
    }
}
