package dev.twinbook.bench;

import dev.twinbook.sandbox.Waiting;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Whether a node stays small and quick as its log grows. */
final class LongHistory implements Bench.Scenario {
    private static final String CITY = "local";

    @Override
    public void measure(Run run) throws IOException, InterruptedException {
        try (Product product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long tenth = run.stored / 10;
            load.exactly(tenth, 4, 1000, shop::transfer);
            product.awaitProjections(CITY, shop.payee);
            Measured early = load.exactly(tenth, 4, 1000, shop::transfer);
            load.exactly(7 * tenth, 4, 1000, shop::transfer);
            product.awaitProjections(CITY, shop.payee);
            Measured late = load.exactly(tenth, 4, 1000, shop::transfer);
            run.print("the last tenth of the transfers, against the second", late, early);
            run.print(
                    "the node's peak resident memory",
                    "%,9d MiB with %,d stored",
                    product.peakResidentBytes(CITY) >> 20,
                    run.stored);

            product.twinbook("sandbox", "kill", CITY, "nodes");
            long startNanos = System.nanoTime();
            product.twinbook("sandbox", "start", CITY, "nodes");
            Waiting.until(
                    Duration.ofMinutes(10),
                    () -> product.api(CITY).get("/v1/accounts/" + shop.payee).status() == 200);
            run.print(
                    "restart after kill -9, to the first fresh read",
                    "%9.1f s",
                    (System.nanoTime() - startNanos) / 1e9);
            Run.require(
                    product.balance(CITY, shop.payee) == 10 * tenth,
                    "the payee has a cent for each acknowledged transfer");

            product.awaitProjections(CITY, shop.payee);
            try (Connection sql = product.sql(CITY)) {
                run.print(
                        "bytes a transfer on disk",
                        "%9d in the log, %d in SQL entries",
                        Product.number(sql, "select pg_total_relation_size('ledger.log')") / run.stored,
                        Product.number(sql, "select pg_total_relation_size('books.entries')") / run.stored);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }
    }
}
