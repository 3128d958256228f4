package dev.twinbook.bench;

import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** What the continuous audit costs, that full load gives it no finding, and how soon it repairs damage. */
final class AuditBench implements Bench.Scenario {
    private static final String CITY = "local";

    /** Of the usual length, this makes a minute, in which both kinds of audit run. */
    private static final int LENGTHS = 3;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult without;
        try (BenchSandbox product = up(run, false)) {
            without = fullLoad(run, product, openShop(product));
            run.print("1,000 a request, without the continuous audit", without, without);
        }
        try (BenchSandbox product = up(run, true)) {
            Shop shop = openShop(product);
            LoadResult with = fullLoad(run, product, shop);
            run.print("1,000 a request, with it", with, without);
            run.print("its cost in throughput", "%9.1f %%", 100 * (1 - with.rate() / without.rate()));
            product.awaitProjections(CITY, shop.payee);
            try (Connection sql = product.sql(CITY)) {
                BenchRun.require(
                        BenchSandbox.number(sql, "select count(*) from audit.findings") == 0, "load gave no finding");
            } catch (SQLException e) {
                throw new IOException(e);
            }
            printTimeToRepair(run, product, shop);
        }
    }

    private static BenchSandbox up(BenchRun run, boolean continuous) throws IOException {
        ServerFolder folder = new ServerFolder(Files.createTempDirectory(run.folder, "sandbox"));
        folder.write("settings.yaml", "audit: {continuous: " + continuous + "}\n");
        return new BenchSandbox(folder.path(), List.of());
    }

    private static Shop openShop(BenchSandbox product) throws IOException {
        Shop shop = new Shop("", "");
        shop.open(product.load(CITY));
        product.awaitProjections(CITY, shop.payee);
        return shop;
    }

    private static LoadResult fullLoad(BenchRun run, BenchSandbox product, Shop shop) throws IOException {
        return product.load(CITY).during(run.length.multipliedBy(LENGTHS), 4, 1000, shop::transfer);
    }

    static void printTimeToRepair(BenchRun run, BenchSandbox product, Shop shop) {
        run.print("a wrong cache entry is mended unasked in", "%9.1f s", BenchRun.seconds(timeToRepair(product, shop)));
    }

    private static Duration timeToRepair(BenchSandbox product, Shop shop) {
        String key = CacheFormat.accountKey(shop.randomPayer() + "@" + CITY);
        try (CacheServer master = new CacheServer(product.redis(CITY))) {
            CacheServer.Reading right = master.read(CITY, List.of(key));
            CacheServer.Correction damage = new CacheServer.Correction(
                    key, right.checkpoint().orElseThrow(), right.values().get(0), "{}");
            BenchRun.require(master.correct(CITY, List.of(damage)).get(0), "the cache was damaged");
            MonotonicTime started = MonotonicTime.now();
            BenchRun.require(
                    Waiting.until(
                            Duration.ofMinutes(10),
                            () -> master.read(CITY, List.of(key)).equals(right)),
                    "the cache was mended");
            return started.age();
        }
    }
}
