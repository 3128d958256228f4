package dev.twinbook.bench;

import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How long it takes to check the books and to bring them back, at a tenth of the stored events and at all of them. */
final class RecoveryBench implements Bench.Scenario {
    private static final String CITY = "local";

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        double baseline = run.baseline().batched().rate();
        ServerFolder scratch = new ServerFolder(run.folder.resolve("recovery"));
        String backup = scratch.resolve("backup").toString();
        Map<String, String[]> jobs = new LinkedHashMap<>();
        jobs.put("audit", new String[] {"audit"});
        jobs.put("rebuild of the writer's state", new String[] {"rebuild", "state"});
        jobs.put("backup, into a new folder", new String[] {"backup", backup});
        jobs.put("drill of the live log", new String[] {"drill"});
        Map<String, Double> atATenth = new HashMap<>();
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            for (long wanted : List.of(run.stored / 10, run.stored)) {
                long missing = wanted - stored(product);
                if (missing <= 0) {
                    // Opening the accounts has already stored more.
                    continue;
                }
                load.exactly(missing, 4, 1000, shop::transfer);
                product.awaitProjections(CITY, shop.payee);
                long events = stored(product);
                for (Map.Entry<String, String[]> job : jobs.entrySet()) {
                    double seconds = BenchRun.seconds(product.twinbook(job.getValue()));
                    double growth = seconds / atATenth.computeIfAbsent(job.getKey(), first -> seconds);
                    run.print(
                            job.getKey(),
                            "%,9.0f/s %5.1fx   %.1f s for %,d events, %.1f times the first",
                            events / seconds,
                            events / seconds / baseline,
                            seconds,
                            events,
                            growth);
                }
                scratch.delete("backup");
                MonotonicTime started = MonotonicTime.now();
                product.api(CITY)
                        .get("/v1/accounts/" + shop.payee + "?seq=" + events / 2)
                        .orFail();
                run.print(
                        "an account as of the middle of the log",
                        "%9.1f ms",
                        started.age().toNanos() / 1e6);
                AuditBench.printTimeToRepair(run, product, shop);
            }
            run.print("the node's peak resident memory", "%,9d MiB", product.peakResidentBytes(CITY) >> 20);
        }
    }

    private static long stored(BenchSandbox product) {
        return product.api(CITY)
                .get("/v1/status")
                .orFail()
                .path("writers")
                .valueStream()
                .filter(writer -> writer.path("set").asText().equals(CITY))
                .mapToLong(writer -> writer.path("seq").asLong())
                .sum();
    }
}
