package dev.twinbook.bench;

import java.io.IOException;
import java.time.Duration;

/** Transfers over HTTP in one city: 100,000 payers, random ids, one hot payee. */
final class TransferBench implements Bench.Scenario {
    private static final String CITY = "local";

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        Baseline baseline = run.baseline();
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long sent = load.during(LastingRate.WARM_UP, 4, 1000, shop::transfer)
                            .commands()
                    + load.during(LastingRate.WARM_UP, 64, 1, shop::transfer).commands();
            product.awaitProjections(CITY, shop.payee);

            LoadResult batched = LastingRate.measure(
                    run,
                    product,
                    "1,000 a request",
                    baseline.batched(),
                    length -> load.during(length, 4, 1000, shop::transfer));
            LoadResult single = LastingRate.measure(
                    run,
                    product,
                    "one a request, 64 connections",
                    baseline.single(),
                    length -> load.during(length, 64, 1, shop::transfer));

            LoadResult alone = load.during(LastingRate.WARM_UP, 1, 1, shop::transfer);
            run.print("one a request, one connection", alone, baseline.single());

            LoadResult steady;
            try (CacheProbe probe = new CacheProbe(product, CITY, CITY)) {
                steady = load.paced(run.shortLength(), 10_000, 64, 10, shop::transfer);
                LoadResult seen = probe.finish();
                run.print("10,000 a second, 10 a request", steady, baseline.single());
                TwoCityBench.printLatency(run, "  from the reply to Redis", seen);
            }

            sent += batched.commands() + single.commands() + alone.commands() + steady.commands();
            BenchRun.require(
                    product.balance(CITY, shop.payee) == sent, "the payee has a cent for each acknowledged transfer");
        }
    }

    static void printLag(BenchRun run, LoadResult load, Duration lag, LoadResult baseline) {
        double rate = load.commands() / BenchRun.seconds(load.time().plus(lag));
        run.print(
                "  until Redis and SQL have it all",
                "%,9.0f/s %5.1fx   lag %.1f s",
                rate,
                rate / baseline.rate(),
                BenchRun.seconds(lag));
    }
}
