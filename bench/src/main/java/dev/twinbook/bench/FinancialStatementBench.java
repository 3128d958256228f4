package dev.twinbook.bench;

import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** Times the financial statements by command, on books that another scenario has filled. */
final class FinancialStatementBench {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final long MAX_UNSUMMED_EVENTS = 20_000;
    private static final String UNSUMMED_EVENTS =
            "select max(p.seq - coalesce(s.seq, 0)) from books.positions p left join books.day_sum_positions s using (set_name)";

    private FinancialStatementBench() {}

    /** Accounts are named by a prefix and a number, whose first digit gives their type. */
    static void setChart(BenchRun run, BenchSandbox product, String prefix) throws IOException, InterruptedException {
        Path chart = Files.writeString(run.folder.resolve("chart.csv"), """
                prefix,code,name,type
                %1$s,2000,Wallets,liability
                %1$s2,1000,Cash,asset
                %1$s3,4000,Sales,income
                %1$s4,6000,Costs,expense
                """.formatted(prefix));
        product.twinbook("chart", "set", chart.toString());
    }

    /** The balance sheet is left in {@code balance-sheet.csv}. */
    static double balanceSheetSeconds(BenchRun run, BenchSandbox product) throws IOException, InterruptedException {
        return seconds(run, product, "balance-sheet", "1000,Cash");
    }

    /** The sums by day wait for a load to end, so the statements are timed both before and after they catch up. */
    static void measure(BenchRun run, BenchSandbox product, String city) throws IOException, InterruptedException {
        MonotonicTime started = MonotonicTime.now();
        measure(run, product, "at once, ", started);
        try (Connection sql = product.sql(city)) {
            BenchRun.require(
                    Waiting.until(TIMEOUT, () -> BenchSandbox.number(sql, UNSUMMED_EVENTS) < MAX_UNSUMMED_EVENTS),
                    "the sums by day caught up");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        measure(run, product, "summed, ", started);
    }

    private static void measure(BenchRun run, BenchSandbox product, String when, MonotonicTime started)
            throws IOException, InterruptedException {
        double after = BenchRun.seconds(started.age());
        run.print(
                when + "a balance sheet", "%9.2f s   %.0f s after the load", balanceSheetSeconds(run, product), after);
        run.print(
                when + "a month's income statement",
                "%9.2f s",
                seconds(run, product, "income-statement", "4000,Sales"));
    }

    private static double seconds(BenchRun run, BenchSandbox product, String report, String line)
            throws IOException, InterruptedException {
        Path file = run.folder.resolve(report + ".csv");
        double seconds = BenchRun.seconds(product.twinbook(
                "report", report, "--month", YearMonth.now(ZoneOffset.UTC).toString(), "--out", file.toString()));
        BenchRun.require(Files.readString(file).contains(line), "the " + report + " has the line " + line);
        return seconds;
    }
}
