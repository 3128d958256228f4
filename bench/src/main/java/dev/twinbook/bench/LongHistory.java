package dev.twinbook.bench;

import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Whether a node stays small and quick as its log grows from a million transfers to many. */
final class LongHistory implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int MILLION = 1_000_000;
    private static final int STEADY_RATE = 10_000;
    private static final int STRETCHES = 10;

    private final boolean steady;

    /** @param steady whether the log grows at a rate that lasts, or as fast as it can */
    LongHistory(boolean steady) {
        this.steady = steady;
    }

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = run.baseline().batched();
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long stored = load.exactly(MILLION, 4, 1000, shop::transfer).commands();
            LoadResult early = burst(run, product, shop, stored, baseline);
            stored += early.commands();
            stored += steady
                    ? soak(run, product, shop, run.stored - stored)
                    : load.exactly(run.stored - stored, 4, 1000, shop::transfer).commands();
            LoadResult late = burst(run, product, shop, stored, baseline);
            stored += late.commands();
            run.print("the later rate, against the earlier", "%9.0f%%", 100 * late.rate() / early.rate());
            run.print("the node's peak resident memory", "%,9d MiB", product.peakResidentBytes(CITY) >> 20);

            restart(run, product, shop);
            BenchRun.require(
                    product.balance(CITY, shop.payee) == stored, "the payee has a cent for each acknowledged transfer");
            printDisk(run, product, stored);
        }
    }

    /** It starts once the work that earlier transfers left is done. */
    private static LoadResult burst(BenchRun run, BenchSandbox product, Shop shop, long stored, LoadResult baseline)
            throws IOException {
        product.awaitProjections(CITY, shop.payee);
        LoadResult burst = product.load(CITY).exactly(MILLION, 4, 1000, shop::transfer);
        run.print("a million transfers, with %,d stored".formatted(stored), burst, baseline);
        TransferBench.printLag(run, burst, product.awaitProjections(CITY, shop.payee), baseline);
        return burst;
    }

    private static long soak(BenchRun run, BenchSandbox product, Shop shop, long transfers) throws IOException {
        Duration length = Duration.ofSeconds(transfers / STEADY_RATE / STRETCHES);
        long sent = 0;
        for (int stretch = 1; stretch <= STRETCHES; stretch++) {
            try (ResourceSampler vitals = new ResourceSampler(product, CITY)) {
                LoadResult paced = product.load(CITY).paced(length, STEADY_RATE, 64, 10, shop::transfer);
                sent += paced.commands();
                run.print(
                        "to second %,d".formatted(stretch * length.toSeconds()),
                        "%,9.0f/s   p99 %.0f ms   %s",
                        paced.rate(),
                        paced.millisAt(99),
                        vitals.describe());
            }
        }
        return sent;
    }

    private static void restart(BenchRun run, BenchSandbox product, Shop shop)
            throws IOException, InterruptedException {
        product.twinbook("sandbox", "kill", CITY, "nodes");
        MonotonicTime started = MonotonicTime.now();
        product.twinbook("sandbox", "start", CITY, "nodes");
        Waiting.until(
                Duration.ofMinutes(10),
                () -> product.api(CITY).get("/v1/accounts/" + shop.payee).status() == 200);
        run.print(
                "restart after kill -9, to the first fresh read",
                "%9.1f s",
                started.age().toNanos() / 1e9);
    }

    private static void printDisk(BenchRun run, BenchSandbox product, long stored) throws IOException {
        try (Connection sql = product.sql(CITY)) {
            run.print(
                    "bytes a transfer on disk",
                    "%9d in the log, %d in SQL entries",
                    BenchSandbox.number(sql, "select pg_total_relation_size('ledger.log')") / stored,
                    BenchSandbox.number(
                                    sql,
                                    "select sum(pg_total_relation_size(relid)) from pg_partition_tree('books.packed_events')")
                            / stored);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
