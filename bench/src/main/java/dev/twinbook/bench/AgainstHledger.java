package dev.twinbook.bench;

import static java.util.stream.Collectors.toMap;

import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The trial balance and the balance sheet by command, against hledger's of the same transfers. */
final class AgainstHledger implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int ACCOUNTS = 1_000;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        long transfers = run.stored / 10;
        Path journal = run.folder.resolve("all.journal");
        Path ours = run.folder.resolve("ours.csv");
        Path theirs = run.folder.resolve("theirs.csv");
        double seconds;
        double sheetSeconds;
        try (BenchSandbox product = run.up()) {
            fill(product.load(CITY), transfers);
            FinancialStatementBench.setChart(run, product, "a");
            // A report waits for the tables, so this also leaves them complete.
            product.twinbook("report", "journal", "--out", journal.toString());
            seconds = BenchRun.seconds(product.twinbook("report", "trial-balance", "--out", ours.toString()));
            sheetSeconds = FinancialStatementBench.balanceSheetSeconds(run, product);
        }

        double hledgerSeconds = hledger(journal, "balance", theirs);

        Map<String, BigDecimal> balances =
                balances(ours, row -> new BigDecimal(row[2]).subtract(new BigDecimal(row[3])));
        BenchRun.require(
                !balances.isEmpty()
                        && balances.equals(balances(theirs, row -> new BigDecimal(row[1].replace(" USD", "")))),
                "hledger gives every account the same balance");
        print(run, "the trial balance", seconds, hledgerSeconds, transfers);
        double hledgerSheetSeconds = hledger(journal, "bs", theirs);
        BenchRun.require(
                firstAmount(theirs, "\"total\"").equals(firstAmount(run.folder.resolve("balance-sheet.csv"), "total,")),
                "hledger gives the same assets");
        print(run, "the balance sheet", sheetSeconds, hledgerSheetSeconds, transfers);
    }

    /** The amount in the first line that starts with a text. */
    private static String firstAmount(Path csv, String start) throws IOException {
        return Files.readAllLines(csv).stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .replaceAll("[^-0-9.]", "");
    }

    /** @return the seconds that it took */
    private static double hledger(Path journal, String report, Path out) throws IOException, InterruptedException {
        MonotonicTime started = MonotonicTime.now();
        Process hledger = new ProcessBuilder("hledger", "-f", journal.toString(), report, "-o", out.toString())
                .inheritIO()
                .start();
        BenchRun.require(hledger.waitFor() == 0, "hledger read the journal");
        return BenchRun.seconds(started.age());
    }

    private static void print(BenchRun run, String report, double seconds, double hledgerSeconds, long transfers) {
        run.print(
                report + ", against hledger's",
                "%9.2f s %5.1fx   hledger %.1f s for %,d transfers",
                seconds,
                hledgerSeconds / seconds,
                hledgerSeconds,
                transfers);
    }

    private static void fill(HttpLoad load, long count) throws IOException {
        Iterator<String> openings = IntStream.range(0, ACCOUNTS)
                .mapToObj(n ->
                        "{\"id\":\"a%1$d\",\"type\":\"open_account\",\"account\":\"a%1$d\",\"currency\":\"USD\",\"allow_negative\":true}"
                                .formatted(n))
                .iterator();
        load.exactly(ACCOUNTS, 1, 1000, json -> json.append(openings.next()));
        SplittableRandom random = new SplittableRandom(1);
        Iterator<Long> ids = LongStream.range(0, count).iterator();
        load.exactly(count, 1, 1000, json -> {
            int from = random.nextInt(ACCOUNTS);
            int to = (from + random.nextInt(1, ACCOUNTS)) % ACCOUNTS;
            json.append(
                    "{\"id\":\"t%d\",\"type\":\"transfer\",\"from\":\"a%d\",\"to\":\"a%d\",\"amount\":%d,\"currency\":\"USD\"}"
                            .formatted(ids.next(), from, to, random.nextInt(1, 100_000)));
        });
    }

    /** Debits are positive. hledger leaves out a balance of zero, and so does this. */
    private static Map<String, BigDecimal> balances(Path csv, Function<String[], BigDecimal> balance)
            throws IOException {
        return Files.readAllLines(csv).stream()
                .map(line -> line.replace("\"", "").split(","))
                .filter(row -> row[0].endsWith("@" + CITY) && balance.apply(row).signum() != 0)
                .collect(toMap(row -> row[0], balance));
    }
}
