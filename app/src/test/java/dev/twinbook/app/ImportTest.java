package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.client.Command;
import dev.twinbook.client.TwinbookClient;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ImportTest {
    private static final String HEADINGS = "id,date,from,to,amount,currency\n";

    @Test
    void thePageRuns() throws IOException {
        Twinbook.up();
        List<Twinbook.Result> results =
                Runbook.follow("../finance/import.md", Twinbook.DIR, line -> line.replace("examples/", "../examples/"));
        assertThat(results.get(1).out()).contains("Imported: 3.");
        assertThat(results.get(2).out()).contains("Imported: 2.", "150.25 EUR");
        assertThat(results.get(3).out()).contains("Imported: 0. Already there: 2.");
        assertThat(Twinbook.balance("moved:seller")).isEqualTo(-275);
        assertThat(Twinbook.balance("sys.opening.EUR")).isZero();
        assertThat(Twinbook.api()
                        .get("/v1/accounts/moved:ann")
                        .orFail()
                        .path("available")
                        .asLong())
                .isEqualTo(162_000);
    }

    @Test
    void badRowsAreAllNamedAndHistoryCountsForNoLimit() {
        accounts("imp:a;CHF;10,00\nimp:b;CHF;\n").succeeded();
        assertThat(accounts("imp:a;CHF;11,00\nimp:b;CHF;5,00\n").err()).contains("line 2: imp:a", "line 3: imp:b");
        Twinbook.submit("{\"id\":\"imp-limit\",\"type\":\"set_limits\",\"account\":\"imp:b\",\"per_day\":100}")
                .succeeded();
        StringBuilder good = new StringBuilder(HEADINGS);
        for (int i = 0; i < 1500; i++) {
            good.append("imp-").append(i).append(",2026-01-15,imp:b,imp:a,2,CHF\n");
        }
        Twinbook.Result bad = transfers(good + """
                imp-x,2026-01-15,imp:a,imp:b,1.005,CHF
                imp-y,2026-01-15,imp:a,imp:nobody,1,CHF
                imp-0,2026-01-15,imp:a,imp:b,1,CHF
                imp-limit,2026-01-15,imp:a,imp:b,1,CHF
                imp-z,2199-01-15,imp:a,imp:b,1,CHF
                1001.0,2026-01-15,imp:a,imp:b,1,CHF
                imp-w,2026-01-15,imp:a,imp:b,-1,CHF
                Total,,,,3005,
                """);
        assertThat(bad.exitCode()).isEqualTo(2);
        assertThat(bad.err())
                .contains(
                        "line 1502: the amount '1.005'",
                        "line 1503: there is no account",
                        "line 1504: the id imp-0",
                        "id_conflict",
                        "line 1506",
                        "line 1507: '1001.0' looks like 1001",
                        "line 1508: the amount must be above zero",
                        "a total row",
                        "bad rows: 8 ");
        assertThat(Twinbook.balance("imp:a")).isEqualTo(1000);

        transfers(good.substring(0, good.indexOf("imp-700,"))).succeeded();
        assertThat(transfers(good.toString()).succeeded().out()).contains("Imported: 800. Already there: 700.");
        assertThat(Twinbook.balance("imp:b")).isEqualTo(-300_000);
        transfers(HEADINGS + "imp-back,2026-01-16,imp:a,imp:b,3001,CHF\n").succeeded();
        Twinbook.submit(Twinbook.transfer("imp-today", "imp:b", "imp:a", 100).replace("USD", "CHF"))
                .succeeded();
    }

    @Test
    void anAccountThatSomeoneOpenedDuringAnImportCanStillBeImported() {
        try (TwinbookClient client = new TwinbookClient(
                List.copyOf(Twinbook.up().http(null)), Twinbook.up().token())) {
            client.send(Command.openAccount("imp-first", "imp:raced", "CHF"));
            String name = Twinbook.api()
                    .get("/v1/accounts/imp:raced")
                    .orFail()
                    .path("account")
                    .asText();
            assertThat(client.send(Command.openAccount("import.open:" + name, name, "CHF"))
                            .reason())
                    .isEqualTo("account_exists");
            accounts("imp:raced;CHF;7,00\n").succeeded();
            assertThat(accounts("imp:raced;CHF;\n").err()).contains("exists with another opening balance");
            client.send(Command.importTransfer(
                    "imp-java", new Command.Leg(name, "sys.opening.CHF", 900, "CHF"), LocalDate.of(2026, 1, 15)));
        }
        assertThat(Twinbook.balance("imp:raced")).isEqualTo(-200);
    }

    private static Twinbook.Result accounts(String rows) {
        String file = Twinbook.scratchFile("Account;Currency;Opening Balance\n" + rows)
                .toString();
        return Twinbook.onSandbox("import", "accounts", file, "--on", "2025-12-31");
    }

    private static Twinbook.Result transfers(String csv) {
        return Twinbook.onSandbox(
                "import", "transfers", Twinbook.scratchFile(csv).toString());
    }
}
