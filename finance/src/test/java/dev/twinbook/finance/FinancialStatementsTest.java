package dev.twinbook.finance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.chart.ChartFile;
import dev.twinbook.finance.chart.ChartStore;
import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.close.MonthCloser;
import dev.twinbook.finance.rates.Rates;
import dev.twinbook.finance.rates.RatesFile;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.ReportOptions;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FinancialStatementsTest {
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final ClosedCharts CHARTS = new ClosedCharts(new ChartStore(BOOKS.view, BOOKS.control));
    private static final String CHART = """
            prefix,code,name,type
            bank,1000,Cash,asset
            wallet:,2000,Wallets,liability
            wallet:vip,2010,VIP,liability
            capital,3000,Capital,equity
            sales,4000,Sales,income
            rent,6000,Rent,expense
            """;
    private static final String ECB = "Date,USD,JPY,\n2025-01-06,2,N/A,\n2025-01-03,1.25,160,\n";

    @BeforeEach
    void setTheChart() throws IOException {
        setChart(CHART);
    }

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    @Test
    void hledgerAgreesOnRandomBooks() throws Exception {
        List<String> names = List.of("bank@a", "wallet:1@a", "wallet:vip1@a", "capital@a", "sales@a", "rent@a", "x@a");
        BOOKS.open("USD", names.toArray(String[]::new));
        Random random = new Random(14);
        for (int i = 0; i < 60; i++) {
            int from = random.nextInt(7);
            pay(
                    names.get(from),
                    names.get((from + random.nextInt(1, 7)) % 7),
                    random.nextInt(1, 99_999),
                    "2025-0" + random.nextInt(2, 5) + "-1" + i % 10);
        }
        for (String day : List.of("2025-03-14", "2025-04-30")) {
            Days days = upTo(day);
            Path journal = Files.writeString(
                    BOOKS.city.folder.resolve("journal"), report(Kind.JOURNAL, days, options(days), SheetFormat.TEXT));
            JsonNode sheet = json(Kind.BALANCE_SHEET, days, options(days)).at("/totals/0");
            JsonNode income = json(Kind.INCOME_STATEMENT, days, options(days)).at("/totals/0");
            assertThat(hledgerTotals(journal, "bs"))
                    .containsExactly(
                            sheet.get("assets").asLong(),
                            sheet.get("liabilities").asLong());
            assertThat(hledgerTotals(journal, "is"))
                    .containsExactly(
                            income.get("income").asLong(),
                            income.get("expenses").asLong());
            JsonNode inYen = json(
                    Kind.BALANCE_SHEET,
                    days,
                    converted(days, "JPY", "Date,USD,JPY\n2025-01-01,1.07,163.1\n2025-03-12,1.13,157.9\n"));
            for (JsonNode total : List.of(sheet, inYen.at("/totals/0"))) {
                assertThat(total.get("assets").asLong())
                        .isNotZero()
                        .isEqualTo(total.get("liabilities").asLong()
                                + total.get("equity").asLong());
            }
            JsonNode lines = json(Kind.BALANCE_SHEET, days, options(days)).get("lines");
            assertThat(lines.findValuesAsText("code"))
                    .containsExactly("1000", "2000", "2010", "unclassified", "3000", "earnings");
            for (JsonNode line : lines) {
                var page = new ReportOptions.LinePage(
                        CHARTS.current().chart().line(line.get("code").asText()).orElseThrow(), 0, 1);
                JsonNode behind = json(Kind.BALANCE_SHEET, days, new ReportOptions(CHARTS.current(), null, page));
                assertThat(behind.get("accounts")).hasSize(1);
                assertThat(behind.at("/totals/0/amount")).isEqualTo(line.get("amount"));
            }
            JsonNode ledger = json(Kind.GENERAL_LEDGER, days, options(days));
            assertThat(ledger.get("balanced").asBoolean()).isTrue();
            assertThat(ledger.findValues("debit"))
                    .isEqualTo(json(Kind.TRIAL_BALANCE, days, options(days)).findValues("debit"));
        }
    }

    @Test
    void incomeIsAtItsOwnDaysRateAndBalancesAtTheLast() throws IOException {
        BOOKS.open("USD", "bank@b", "sales@b");
        pay("bank@b", "sales@b", 10_000, "2025-01-04");
        Days days = upTo("2025-01-06");
        assertThat(json(Kind.BALANCE_SHEET, days, converted(days, "EUR", ECB)).findValuesAsText("amount"))
                .containsExactly("5000", "8000", "-3000");
        assertThat(json(Kind.BALANCE_SHEET, days, converted(days, "JPY", ECB)).findValuesAsText("amount"))
                .containsExactly("8000", "12800", "-4800");
    }

    @Test
    void ratesAreReadOrRefusedByName() throws IOException {
        LocalDate saturday = LocalDate.of(2025, 1, 4);
        for (String file :
                List.of("date,from,to,rate\n2025-01-03,EUR,USD,1.085\n", "Date;USD;JPY\n2025-01-03;1,085;160,5\n")) {
            assertThat(rates(file).on(saturday, "EUR", "USD").text()).isEqualTo("1.085");
        }
        assertThatThrownBy(() -> rates(ECB).on(saturday.minusDays(2), "USD", "EUR"))
                .hasMessageContainingAll("USD", "2025-01-02");
        assertThatThrownBy(() -> rates(ECB + "2025-03-03,2,N/A,\n").on(saturday.plusMonths(2), "JPY", "EUR"))
                .hasMessageContaining("JPY");
        assertThatThrownBy(() -> rates(ECB + "2025-01-02,0,1,\n")).hasMessageContainingAll("line 4", "above zero");
        assertThatThrownBy(() -> rates(ECB + "2025-01-03,3,160,\n")).hasMessageContainingAll("line 4", "already 1.25");
        assertThatThrownBy(() -> rates("Date;USD\n2025-01-03;1,085\n")).hasMessageContaining("--decimal-mark");
    }

    @Test
    void aBadChartIsRefusedByLine() {
        for (String row :
                List.of("bank,1,A,asset", "a*,1,A,asset", "a,1000,Cash,income", "a,earnings,A,equity", "a,,A,asset")) {
            assertThatThrownBy(() -> setChart(CHART + row)).as(row).hasMessageContaining("line 8");
        }
        assertThatThrownBy(() -> setChart("prefix,code,name,type\n")).hasMessageContaining("no row below");
    }

    @Test
    void aSpreadsheetsDecimalIsDroppedOnlyIfEveryCodeHasIt() throws IOException {
        setChart("prefix,code,name,type\nbank,1000.0,Cash,asset\nrent,R.0,Rent,expense\n");
        assertThat(CHARTS.current().chart().lineOf("bank@a").code()).isEqualTo("1000");
        assertThat(CHARTS.current().chart().lineOf("rent@a").code()).isEqualTo("R.0");
        setChart("prefix,code,name,type\nbank,1000.0,Cash,asset\ntill,1000.1,Till,asset\n");
        assertThat(CHARTS.current().chart().lineOf("bank@a").code()).isEqualTo("1000.0");
    }

    @Test
    void aClosedMonthKeepsItsChart() throws IOException {
        new MonthCloser(
                        BOOKS.view,
                        BOOKS.control,
                        BOOKS.sender,
                        BOOKS.reports,
                        CHARTS::toRecord,
                        ZoneOffset.UTC,
                        InstantSource.system())
                .close(FinanceCity.CALLER, YearMonth.of(2020, 1), Progress.UNWATCHED);
        setChart(CHART.replace("6000", "7000"));
        assertThat(CHARTS.of(LocalDate.of(2020, 1, 31)).chart().lineOf("rent@a").code())
                .isEqualTo("6000");
        assertThat(CHARTS.of(LocalDate.of(2020, 2, 1)).chart().lineOf("rent@a").code())
                .isEqualTo("7000");
    }

    private static List<Long> hledgerTotals(Path journal, String report) throws IOException, InterruptedException {
        return ReportsTest.hledger(journal, report, "-O", "csv")
                .lines()
                .filter(line -> line.startsWith("\"total\""))
                .map(line -> new BigDecimal(line.replaceAll("[^-0-9.]", ""))
                        .movePointRight(2)
                        .longValueExact())
                .toList();
    }

    private static void pay(String from, String to, long amount, String day) {
        BOOKS.must("transfer", "from", from, "to", to, "amount", amount, "currency", "USD", "effective_on", day);
    }

    private static void setChart(String text) throws IOException {
        Path file = Files.writeString(BOOKS.city.folder.resolve("chart.csv"), text);
        CHARTS.store()
                .set(
                        FinanceCity.CALLER,
                        TableFile.read(file, ChartFile.HEADINGS, TableOptions.NONE, BOOKS.currencies, ChartFile::read));
    }

    private static Rates rates(String text) throws IOException {
        Path file = Files.writeString(BOOKS.city.folder.resolve("rates.csv"), text);
        return TableFile.read(
                file, RatesFile.HEADINGS, TableOptions.NONE, BOOKS.currencies, table -> RatesFile.read(table, null));
    }

    private static Days upTo(String day) {
        return new Days(null, LocalDate.parse(day), ZoneOffset.UTC);
    }

    private static ReportOptions options(Days days) {
        return new ReportOptions(CHARTS.of(days.to()), null, null);
    }

    private static ReportOptions converted(Days days, String currency, String rates) throws IOException {
        return new ReportOptions(CHARTS.of(days.to()), new ReportOptions.Conversion(currency, rates(rates)), null);
    }

    private static JsonNode json(Kind kind, Days days, ReportOptions options) {
        return Json.read(report(kind, days, options, SheetFormat.JSON), JsonNode.class);
    }

    private static String report(Kind kind, Days days, ReportOptions options, SheetFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        var period = BOOKS.reports.calendar().period(days, DateBasis.EFFECTIVE, Progress.UNWATCHED);
        BOOKS.reports.write(kind, period, AccountSelection.ALL, options, format, out);
        return out.toString(UTF_8);
    }
}
