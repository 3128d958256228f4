package dev.twinbook.bench;

import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.runtime.job.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two cities a 40 ms round trip apart, each with its whole pipeline: latency, speed, and what a kill costs. */
final class TwoCityBench implements Bench.Scenario {
    private static final String HOME = "shanghai";
    private static final String OTHER = "tianjin";
    private static final int SINGLES_A_SECOND = 1000;

    /** Enough that no request waits for a connection while others cross the link. */
    private static final int FOR_SINGLES = 256;

    private static final int FOR_BATCHES = 12;
    private static final Duration WARM_UP = Duration.ofSeconds(5);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = run.baseline().batched();
        try (BenchSandbox product = run.up("--cities", HOME + "," + OTHER, "--link-delay", "20")) {
            Shop shop = new Shop("@" + HOME, "@" + HOME);
            shop.open(product.load(HOME));
            long sent = measureSingles(run, product, shop);
            sent += measureBatches(run, product, shop, baseline);
            BenchRun.require(product.balance(OTHER, shop.payee) == sent, "the payee has a cent for each transfer");
            measureKills(run, product);
        }
    }

    private static Duration awaitBothPipelines(BenchSandbox product, Shop shop) {
        return product.awaitProjections(HOME, shop.payee).plus(product.awaitProjections(OTHER, shop.payee));
    }

    /** @return how many were sent */
    private static long measureSingles(BenchRun run, BenchSandbox product, Shop shop) throws IOException {
        long sent = 0;
        for (String city : List.of(OTHER, HOME)) {
            sent += product.load(city)
                    .during(WARM_UP, FOR_SINGLES, 1, shop::transfer)
                    .commands();
        }
        awaitBothPipelines(product, shop);
        LoadResult atHome;
        try (CacheProbe probe = new CacheProbe(product, HOME, OTHER)) {
            atHome = product.load(HOME).paced(run.length, SINGLES_A_SECOND, FOR_SINGLES, 1, shop::transfer);
            printLatency(run, "one a request, 1,000 a second, at home", atHome);
            printLatency(run, "  from the reply to the other city's Redis", probe.finish());
        }
        LoadResult forwarded =
                product.load(OTHER).paced(run.length.dividedBy(4), SINGLES_A_SECOND, FOR_SINGLES, 1, shop::transfer);
        printLatency(run, "the same, sent to the other city", forwarded);
        return sent + atHome.commands() + forwarded.commands();
    }

    /** @return how many were sent */
    private static long measureBatches(BenchRun run, BenchSandbox product, Shop shop, LoadResult baseline)
            throws IOException {
        HttpLoad load = product.load(HOME);
        LoadResult warmUp = load.during(WARM_UP, FOR_BATCHES, 1000, shop::transfer);
        awaitBothPipelines(product, shop);
        LoadResult batched = load.during(run.length, FOR_BATCHES, 1000, shop::transfer);
        run.print("1,000 a request, acknowledged", batched, baseline);
        TransferBench.printLag(run, batched, awaitBothPipelines(product, shop), baseline);
        return warmUp.commands() + batched.commands();
    }

    static void printLatency(BenchRun run, String work, LoadResult measured) {
        run.print(
                work,
                "p50 %7.2f ms   p99 %7.2f ms   of %,d",
                measured.millisAt(50),
                measured.millisAt(99),
                measured.commands());
    }

    /** The payers are in the city that lives, so each of their payments gets its answer in the end. */
    private static void measureKills(BenchRun run, BenchSandbox product) throws InterruptedException {
        Payers payers = new Payers(product, List.of(HOME), OTHER);
        try (payers) {
            run.print("writes resume after a node is killed", "%9.2f s", secondsLostBy(product, payers, "nodes"));
            new SandboxRequest(SandboxRequest.Action.START, OTHER, "nodes").sendTo(product.folder);
            run.print("writes resume after a city is killed", "%9.2f s", secondsLostBy(product, payers, null));
        }
        long acknowledged = payers.acknowledged.size();
        long missing = acknowledged - product.balance(HOME, payers.payee());
        run.print("acknowledged commands lost", "%9d of %,d", missing, acknowledged);
        BenchRun.require(missing == 0, "the city that is left has each acknowledged payment once");
    }

    private static double secondsLostBy(BenchSandbox product, Payers payers, @Nullable String part) {
        BenchRun.require(Waiting.until(TIMEOUT, () -> isPairedAtHome(product)), OTHER + " writes its own Set");
        payers.awaitPayments();
        payers.takeLongestGap();
        new SandboxRequest(SandboxRequest.Action.KILL, OTHER, part).sendTo(product.folder);
        payers.awaitPayments();
        return BenchRun.seconds(payers.takeLongestGap());
    }

    private static boolean isPairedAtHome(BenchSandbox product) {
        return product.api(HOME)
                .get("/v1/status")
                .orFail()
                .path("sets")
                .valueStream()
                .anyMatch(set -> set.path("set").asText().equals(OTHER)
                        && set.at("/writer/city").asText().equals(OTHER)
                        && set.path("mode").asText().equals("paired"));
    }
}
