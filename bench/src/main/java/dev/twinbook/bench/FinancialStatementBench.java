package dev.twinbook.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** Times the financial statements by command, on books that another scenario has filled. */
final class FinancialStatementBench {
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

    static void measure(BenchRun run, BenchSandbox product) throws IOException, InterruptedException {
        run.print("a balance sheet, by command", "%9.2f s", balanceSheetSeconds(run, product));
        run.print(
                "a month's income statement, by command",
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
