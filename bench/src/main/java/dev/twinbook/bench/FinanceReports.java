package dev.twinbook.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The trial balance against hledger's, and one merchant's day among many stored entries. */
final class FinanceReports implements Bench.Scenario {
    private static final String CITY = "local";
    private static final long COMPARED = 1_000_000;
    private static final int MERCHANTS = 100;
    private static final int ORDERS = 100_000;

    @Override
    public void measure(Run run) throws IOException, InterruptedException {
        try (Product product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            // Funding the payers took a transfer each.
            long compared = Math.max(1_000, Math.min(COMPARED, run.stored / 2) - Shop.PAYERS);
            load.exactly(compared, 4, 1000, shop::transfer);
            product.awaitProjections(CITY, shop.payee);
            compareWithHledger(run, product, compared);

            sell(load, shop);
            load.exactly(Math.max(1_000, run.stored / 2 - compared - Shop.PAYERS), 4, 1000, shop::transfer);
            product.awaitProjections(CITY, shop.payee);
            String today = LocalDate.now(ZoneOffset.UTC).toString();
            for (String report : List.of("settlement", "statement")) {
                Duration time = product.twinbook("report", report, "--day", today, "--account", "merchant0");
                run.print("one merchant's day: " + report, "%9.2f s", Run.seconds(time));
            }
            Duration hot = product.twinbook("report", "settlement", "--day", today, "--account", shop.payee);
            run.print("the settlement of the payee of every transfer", "%9.2f s", Run.seconds(hot));
        }
    }

    private static void compareWithHledger(Run run, Product product, long paid)
            throws IOException, InterruptedException {
        Path journal = run.folder.resolve("all.journal");
        Path ours = run.folder.resolve("ours.csv");
        Path theirs = run.folder.resolve("theirs.csv");
        run.print(
                "the journal",
                "%9.2f s for %,d transfers",
                Run.seconds(product.twinbook("report", "journal", "--out", journal.toString())),
                paid + Shop.PAYERS);
        Duration time = product.twinbook("report", "trial-balance", "--out", ours.toString());
        long startNanos = System.nanoTime();
        Process hledger = new ProcessBuilder("hledger", "-f", journal.toString(), "balance", "-o", theirs.toString())
                .inheritIO()
                .start();
        Run.require(hledger.waitFor() == 0, "hledger read the journal");
        double hledgerSeconds = (System.nanoTime() - startNanos) / 1e9;
        run.print(
                "the trial balance, against hledger's",
                "%9.2f s %5.1fx   hledger %.1f s",
                Run.seconds(time),
                hledgerSeconds / Run.seconds(time),
                hledgerSeconds);
        String amount = BigDecimal.valueOf(paid, 2).toPlainString();
        Run.require(
                Files.readString(ours).contains("shop@local,USD,0.00," + amount + ",")
                        && Files.readString(theirs).contains("\"shop@local\",\"-" + amount + " USD\""),
                "both give the payee a cent for each transfer");
    }

    private static void sell(HttpLoad load, Shop shop) throws IOException {
        Iterator<String> commands = Stream.concat(
                        IntStream.range(0, MERCHANTS)
                                .mapToObj(n ->
                                        "{'id':'m%1$d','type':'open_account','account':'merchant%1$d','currency':'USD'}"
                                                .formatted(n)),
                        IntStream.range(0, ORDERS)
                                .boxed()
                                .flatMap(n -> Stream.of(
                                        "{'id':'c%1$d','type':'create_order','order':'o%1$d','payee':'merchant%2$d','amount':1000,'fee':30,'currency':'USD'}"
                                                .formatted(n, n % MERCHANTS),
                                        "{'id':'p%1$d','type':'pay_order','order':'o%1$d','payer':'%2$s'}"
                                                .formatted(n, shop.randomPayer()))))
                .iterator();
        load.exactly(
                MERCHANTS + 2L * ORDERS,
                1,
                1000,
                json -> json.append(commands.next().replace('\'', '"')));
    }
}
