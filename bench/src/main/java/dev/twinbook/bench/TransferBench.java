package dev.twinbook.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** Transfers over HTTP in one city: 100,000 payers, random ids, one hot payee. */
final class TransferBench implements Bench.Scenario {
    interface Load {
        LoadResult run() throws IOException;
    }

    private static final String CITY = "local";
    private static final Duration WARM_UP = Duration.ofSeconds(5);
    private static final Duration MAX_REDIS_AGE = Duration.ofSeconds(2);
    private static final Duration MAX_SQL_AGE = Duration.ofSeconds(5);

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        Baseline baseline = run.baseline();
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long sent = load.during(WARM_UP, 4, 1000, shop::transfer).commands()
                    + load.during(WARM_UP, 64, 1, shop::transfer).commands();
            product.awaitProjections(CITY, shop.payee);

            LoadResult batched = lasting(
                    run,
                    product,
                    "1,000 a request",
                    baseline.batched(),
                    () -> load.during(run.length, 4, 1000, shop::transfer));
            LoadResult single = lasting(
                    run,
                    product,
                    "one a request, 64 connections",
                    baseline.single(),
                    () -> load.during(run.length, 64, 1, shop::transfer));

            LoadResult alone = load.during(run.length.dividedBy(4), 1, 1, shop::transfer);
            run.print("one a request, one connection", alone, baseline.single());

            LoadResult steady;
            try (CacheProbe probe = new CacheProbe(product, CITY, CITY)) {
                steady = load.paced(run.length, 10_000, 64, 10, shop::transfer);
                LoadResult seen = probe.finish();
                run.print("10,000 a second, 10 a request", steady, baseline.single());
                TwoCityBench.printLatency(run, "  from the reply to Redis", seen);
            }

            sent += batched.commands() + single.commands() + alone.commands() + steady.commands();
            BenchRun.require(
                    product.balance(CITY, shop.payee) == sent, "the payee has a cent for each acknowledged transfer");
        }
    }

    /** A rate counts as lasting only if both stores stayed fresh throughout. */
    static LoadResult lasting(BenchRun run, BenchSandbox product, String work, LoadResult baseline, Load load)
            throws IOException {
        try (AgeProbe probe = new AgeProbe(product, CITY)) {
            LoadResult measured = load.run();
            AgeProbe.Ages ages = probe.finish();
            boolean fresh =
                    ages.redis().compareTo(MAX_REDIS_AGE) <= 0 && ages.sql().compareTo(MAX_SQL_AGE) <= 0;
            run.print(work + ", for " + run.length.toSeconds() + " s", measured, baseline);
            run.print(
                    "  greatest age",
                    "Redis %.2f s   SQL %.2f s   %s",
                    BenchRun.seconds(ages.redis()),
                    BenchRun.seconds(ages.sql()),
                    fresh ? "fresh" : "STALE");
            return measured;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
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
