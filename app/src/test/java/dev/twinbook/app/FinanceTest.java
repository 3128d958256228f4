package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class FinanceTest {
    @BeforeAll
    static void trade() {
        Twinbook.submit(
                        Twinbook.open("finance-payer", true),
                        Twinbook.open("finance-商户", false),
                        Twinbook.transfer("finance-1", "finance-payer", "finance-商户", 1234))
                .succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"trial-balance", "statement", "settlement", "journal"})
    void everyReportComesInEveryFormat(String report) throws IOException {
        String account = "--account=finance-商户";
        assertThat(onSandbox("report", report, account, "--zone=+08:00")
                        .succeeded()
                        .out())
                .contains("finance-商户@local", "12.34", "as of seq");
        assertThat(onSandbox("report", report, account, "--format=csv")
                        .succeeded()
                        .out())
                .contains("12.34");
        assertThat(onSandbox("report", report, account, "--json").succeeded().out())
                .contains("1234")
                .doesNotContain("12.34");
        Path file = Twinbook.SCRATCH.resolve(report + ".xlsx");
        assertThat(onSandbox("report", report, account, "--out=" + file)
                        .succeeded()
                        .out())
                .isEmpty();
        assertThat(firstSheet(file)).contains("12.34</v>");
    }

    private static String firstSheet(Path file) throws IOException {
        try (ZipFile workbook = new ZipFile(file.toFile())) {
            return new String(
                    workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml"))
                            .readAllBytes(),
                    UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            report ledger                                    | 2 | trial-balance
            report statement                                 | 2 | needs an account
            report statement --account=finance-nobody        | 1 | no account
            report journal --account=                        | 2 | must not be empty
            report journal --day=2026-02-30                  | 2 | day must be a date
            report journal --day=2026-01-01 --to=2026-01-02  | 2 | either day
            report journal --from=2026-01-02 --to=2026-01-01 | 2 | after
            report journal --zone=Mars/Olympus               | 2 | zone must be
            report journal --month=2026-13                   | 2 | month must be
            report journal --month=2026-01 --day=2026-01-02  | 2 | month cannot be given
            report journal --by=value                        | 2 | effective
            report journal --set=nowhere                     | 2 | unknown Set
            report balance-sheet --by=booked                 | 2 | always goes by effective date
            report balance-sheet --in=EUR                    | 2 | --rates
            report balance-sheet --line=nothing              | 2 | no accounts on a line nothing
            report journal --by-chart                        | 2 | cannot be summed
            chart set finance-absent.csv                     | 2 | no file finance-absent.csv
            close --month=2999-01                            | 2 | has not ended
            close --month=1971-01 --zone=+08:00              | 2 | zone
            close --day=2999-01-01                           | 2 | has not ended
            settle --day=2999-01-01                          | 2 | has not begun
            payout-to finance-payer --channel=bank           | 2 | both a channel and a destination
            """)
    void aWrongRequestIsExplained(String words, int exitCode, String cause) {
        Twinbook.Result result = onSandbox(words.split(" "));
        assertThat(result.err()).contains(cause);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    @Test
    void aClosedMonthKeepsItsAccrualAndTakesNoOther() {
        String accrual = """
                {"id":"%s","type":"transfer","from":"finance-payer","to":"finance-accrued","amount":89,"currency":"USD","effective_on":"1971-01-31"}""";
        Twinbook.submit(Twinbook.open("finance-accrued", false), accrual.formatted("finance-accrual"))
                .succeeded();

        assertThat(onSandbox("close", "--month=1971-01").succeeded().out()).contains("1971-01", "0.89");
        assertThat(onSandbox("close", "--list").succeeded().out()).contains("1971-01");
        assertThat(Twinbook.submit(accrual.formatted("finance-late")).out()).contains("period_closed");
        assertThat(onSandbox("report", "journal", "--month=1971-01", "--prefix=finance-", "--set=local")
                        .succeeded()
                        .out())
                .contains("by effective date", "1971-01-31 (local", "0.89");
        assertThat(onSandbox("report", "journal", "--month=1971-01", "--by=booked", "--format=csv")
                        .succeeded()
                        .out())
                .contains(",booked,")
                .doesNotContain("0.89");
    }

    @Test
    void aChartGivesStatementsInEveryFormatAndInOneCurrency() throws IOException {
        Twinbook.submit(
                        Twinbook.open("charted-cash", true),
                        Twinbook.open("charted-sales", false),
                        Twinbook.transfer("charted-1", "charted-cash", "charted-sales", 1000))
                .succeeded();
        String rows = "prefix,code,name,type\ncharted-cash,1000,=Cash,asset\ncharted-sales,4000,Sales,income\n";
        Path chart = Files.writeString(Twinbook.SCRATCH.resolve("chart.csv"), rows);
        onSandbox("chart", "set", chart.toString()).succeeded();
        Files.writeString(chart, rows + "x,5000,Rent,cost\n");
        assertThat(onSandbox("chart", "set", chart.toString()).err()).contains("chart.csv, line 4", "'cost'");
        assertThat(onSandbox("chart").succeeded().out()).contains("charted-sales", "sys.fees");

        String prefix = "--prefix=charted-";
        for (String report : List.of("balance-sheet", "income-statement", "general-ledger")) {
            assertThat(onSandbox("report", report, prefix).succeeded().out()).contains("10.00", "total");
            assertThat(onSandbox("report", report, prefix, "--format=csv")
                            .succeeded()
                            .out())
                    .contains("10.00")
                    .doesNotContain(",=Cash");
            Path workbook = Twinbook.SCRATCH.resolve(report + ".xlsx");
            onSandbox("report", report, prefix, "--out=" + workbook).succeeded();
            assertThat(firstSheet(workbook)).contains("10.00</v>");
        }
        assertThat(onSandbox("report", "trial-balance", prefix, "--by-chart")
                        .succeeded()
                        .out())
                .contains("Sales");
        assertThat(onSandbox("report", "journal", prefix).succeeded().out())
                .contains("account charted-sales@local  ; type: Revenue");

        Path rates = Files.writeString(Twinbook.SCRATCH.resolve("rates.csv"), "Date,USD,CYP,\n2020-01-03,1.25,N/A,\n");
        assertThat(onSandbox("report", "balance-sheet", prefix, "--in=EUR", "--rates=" + rates, "--json")
                        .succeeded()
                        .lines()
                        .get(0)
                        .findValuesAsText("amount"))
                .containsExactly("800", "800", "0");
        Twinbook.Result refused = onSandbox("report", "income-statement", prefix, "--in=JPY", "--rates=" + rates);
        assertThat(refused.err()).contains("no rate from USD to JPY for 20");
        assertThat(refused.exitCode()).isEqualTo(2);
    }

    @Test
    void theBankPaysAMerchantOnce() {
        Twinbook.submit(
                        Twinbook.open("finance-paid", false),
                        Twinbook.transfer("finance-2", "finance-payer", "finance-paid", 567))
                .succeeded();
        onSandbox("payout-to", "finance-paid", "--channel=sandbox", "--destination=工行 6222")
                .succeeded();
        String day = "--day=" + LocalDate.now(ZoneOffset.UTC);

        assertThat(onSandbox("settle", day, "--dry-run").succeeded().out()).contains("would_pay", "5.67", "工行 6222");
        assertThat(Twinbook.balance("finance-paid")).isEqualTo(567);
        onSandbox("settle", day).succeeded();
        await().atMost(Duration.ofMinutes(2))
                .until(() -> onSandbox("settle", day).succeeded().out().contains("already_paid"));
        assertThat(Twinbook.balance("finance-paid")).isZero();
        assertThat(onSandbox("report", "settlement", "--account=finance-paid", "--json")
                        .lines()
                        .get(0)
                        .at("/merchants/0/paid_out")
                        .asLong())
                .isEqualTo(567);
    }

    @Test
    void aDayIsClosedOnce() {
        String first = onSandbox("close", "--day=2020-01-01").succeeded().out();
        assertThat(onSandbox("close", "--day=2020-01-01").out()).isEqualTo(first);
        assertThat(onSandbox("close", "--list").succeeded().out()).containsOnlyOnce("2020-01-01");
    }
}
