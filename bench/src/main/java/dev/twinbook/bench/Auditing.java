package dev.twinbook.bench;

import dev.twinbook.replication.redis.CacheFormat;
import dev.twinbook.replication.redis.CacheServer;
import dev.twinbook.sandbox.Waiting;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** How fast an audit and a rebuild are at two sizes, how soon damage is mended unasked, and what that costs. */
final class Auditing implements Bench.Scenario {
    private static final String CITY = "local";
    private static final long SHOP_EVENTS = 2 + 2L * Shop.PAYERS;

    @Override
    public void measure(Run run) throws IOException, InterruptedException {
        Measured baseline = run.baseline().batched();
        try (Product product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            long events = SHOP_EVENTS;
            for (long wanted : List.of(run.stored / 10, run.stored)) {
                if (wanted > events) {
                    load.exactly(wanted - events, 4, 1000, shop::transfer);
                    events = wanted;
                }
                product.awaitProjections(CITY, shop.payee);
                run.print(
                        "a wrong cache entry is mended unasked in", "%9.1f s", Run.seconds(timeToMend(product, shop)));
                for (String job : List.of("audit", "rebuild state")) {
                    double seconds = Run.seconds(product.twinbook(job.split(" ", -1)));
                    run.print(
                            job,
                            "%,9.0f/s %5.1fx   %.1f s for %,d events",
                            events / seconds,
                            events / seconds / baseline.rate(),
                            seconds,
                            events);
                }
            }
            Measured busy = load.during(run.length, 4, 1000, shop::transfer);
            run.print("1,000 a request, with the continuous audit", busy, baseline);
            product.twinbook("audit");
            try (Connection sql = product.sql(CITY)) {
                Run.require(
                        Product.number(sql, "select count(*) from audit.findings where before is distinct from '{}'")
                                == 0,
                        "load gave no finding");
            } catch (SQLException e) {
                throw new IOException(e);
            }
            run.print("the node's peak resident memory", "%,9d MiB", product.peakResidentBytes(CITY) >> 20);
        }
    }

    private static Duration timeToMend(Product product, Shop shop) {
        String key = CacheFormat.accountKey(shop.randomPayer() + "@" + CITY);
        try (CacheServer master = new CacheServer(product.redis(CITY))) {
            CacheServer.Reading right = master.read(CITY, List.of(key));
            CacheServer.Correction damage = new CacheServer.Correction(
                    key, right.mark().orElseThrow(), right.values().get(0), "{}");
            Run.require(master.correct(CITY, List.of(damage)).get(0), "the cache was damaged");
            long startNanos = System.nanoTime();
            Run.require(
                    Waiting.until(
                            Duration.ofMinutes(10),
                            () -> master.read(CITY, List.of(key)).equals(right)),
                    "the cache was mended");
            return Duration.ofNanos(System.nanoTime() - startNanos);
        }
    }
}
