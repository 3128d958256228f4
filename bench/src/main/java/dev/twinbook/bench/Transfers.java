package dev.twinbook.bench;

import java.io.IOException;
import java.time.Duration;

/** Transfers over HTTP in one city: 100,000 payers, random ids, one hot payee. */
final class Transfers implements Bench.Scenario {
    private static final String CITY = "local";
    private static final Duration WARM_UP = Duration.ofSeconds(5);

    @Override
    public void measure(Run run) throws IOException, InterruptedException {
        Baseline baseline = run.baseline();
        try (Product product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long sent = load.during(WARM_UP, 4, 1000, shop::transfer).commands()
                    + load.during(WARM_UP, 64, 1, shop::transfer).commands();
            product.awaitProjections(CITY, shop.payee);

            Measured batched = load.during(run.length, 4, 1000, shop::transfer);
            run.print("1,000 a request, acknowledged", batched, baseline.batched());
            printLag(run, batched, product.awaitProjections(CITY, shop.payee), baseline.batched());

            Measured single = load.during(run.length, 64, 1, shop::transfer);
            run.print("one a request, 64 connections", single, baseline.single());
            printLag(run, single, product.awaitProjections(CITY, shop.payee), baseline.single());

            Measured alone = load.during(run.length.dividedBy(4), 1, 1, shop::transfer);
            run.print("one a request, one connection", alone, baseline.single());

            Measured steady;
            try (CacheProbe probe = new CacheProbe(product, CITY, CITY)) {
                steady = load.paced(run.length, 10_000, 64, 10, shop::transfer);
                Measured seen = probe.finish();
                run.print("10,000 a second, 10 a request", steady, baseline.single());
                Cities.printLatency(run, "  from the reply to Redis", seen);
            }

            sent += batched.commands() + single.commands() + alone.commands() + steady.commands();
            Run.require(
                    product.balance(CITY, shop.payee) == sent, "the payee has a cent for each acknowledged transfer");
        }
    }

    static void printLag(Run run, Measured load, Duration lag, Measured baseline) {
        double rate = load.commands() / Run.seconds(load.time().plus(lag));
        run.print(
                "  until Redis and SQL have it all",
                "%,9.0f/s %5.1fx   lag %.1f s",
                rate,
                rate / baseline.rate(),
                Run.seconds(lag));
    }
}
