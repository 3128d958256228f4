package dev.twinbook.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One merchant's day by command, among many stored entries. */
final class MerchantDay implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int MERCHANTS = 100;
    private static final int ORDERS = 100_000;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            // Funding a payer and a transfer make two entries each, and an order with a fee three.
            long others = 2L * Shop.PAYERS + 3L * ORDERS;
            long transfers = Math.max(1_000, (run.stored - others) / 2);
            load.exactly(transfers, 4, 1000, shop::transfer);
            sell(load, shop);
            product.awaitProjections(CITY, "merchant" + (MERCHANTS - 1));

            String today = LocalDate.now(ZoneOffset.UTC).toString();
            run.print("entries stored", "%,9d", others + 2 * transfers);
            time(
                    run,
                    product,
                    "a merchant's settlement",
                    "report",
                    "settlement",
                    "--day",
                    today,
                    "--account",
                    "merchant0");
            time(
                    run,
                    product,
                    "a merchant's statement",
                    "report",
                    "statement",
                    "--day",
                    today,
                    "--account",
                    "merchant0");
            time(
                    run,
                    product,
                    "the settlement of every transfer's payee",
                    "report",
                    "settlement",
                    "--day",
                    today,
                    "--account",
                    shop.payee);
            time(run, product, "all merchants' settlement", "report", "settlement", "--day", today);
            time(run, product, "the trial balance of 100,000 accounts", "report", "trial-balance", "--day", today);

            JsonNode merchant = product.api(CITY)
                    .get("/v1/reports/settlement?account=merchant0")
                    .orFail()
                    .at("/merchants/0");
            BenchRun.require(
                    merchant.path("net").asLong() == 970L * ORDERS / MERCHANTS,
                    "the merchant's net is its orders less their fees");
        }
    }

    private static void time(BenchRun run, BenchSandbox product, String work, String... words)
            throws IOException, InterruptedException {
        run.print(work, "%9.2f s", BenchRun.seconds(product.twinbook(words)));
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
