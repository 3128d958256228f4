package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Transfers between two Sets until they are final, and what a hanging bank costs the payments inside a Set. */
final class SagaBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final String IN_FLIGHT = SystemAccounts.inFlight("USD", CITY);
    private static final int OPEN_STEPS = 100_000;
    private static final Duration WARM_UP = Duration.ofSeconds(4);
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Duration ASK_EVERY = Duration.ofMillis(1);

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = run.baseline().single();
        try (BenchSandbox product = run.up("--sets", "2")) {
            HttpLoad load = product.load(CITY);
            Shop far = new Shop("", "@local-2");
            far.open(load);
            long sent = untilFinal(product, far, WARM_UP).commands();
            LoadResult batched = untilFinal(product, far, run.length.dividedBy(2));
            run.print(
                    "between two Sets, 1,000 a request, until final",
                    "%,9.0f/s %5.1fx",
                    batched.rate(),
                    batched.rate() / baseline.rate());
            LoadResult alone = oneByOne(product.api(CITY), far, run.length.dividedBy(4));
            run.print("between two Sets, one alone, until final", alone, baseline);
            BenchRun.require(
                    product.balance(CITY, far.payee) == sent + batched.commands() + alone.commands(),
                    "the payee has a cent for each transfer");
            besideAHangingBank(run, product);
        }
    }

    /** The time runs until nothing is in flight. */
    private static LoadResult untilFinal(BenchSandbox product, Shop shop, Duration length) throws IOException {
        MonotonicTime started = MonotonicTime.now();
        LoadResult taken = product.load(CITY).during(length, 2, 1000, shop::transfer);
        BenchRun.require(Waiting.until(TIMEOUT, () -> product.balance(CITY, IN_FLIGHT) == 0), "every transfer arrived");
        Duration time = started.age();
        product.awaitProjections(CITY, shop.payee);
        product.awaitProjections(CITY, IN_FLIGHT);
        return new LoadResult(taken.commands(), time, taken.latencies());
    }

    private static LoadResult oneByOne(HttpCalls api, Shop shop, Duration length) {
        Histogram latencies = new Histogram(3);
        MonotonicTime started = MonotonicTime.now();
        while (!started.isOlderThan(length)) {
            StringBuilder json = new StringBuilder();
            shop.transfer(json);
            MonotonicTime sentAt = MonotonicTime.now();
            JsonNode reply =
                    api.post("/v1/commands", json.toString().getBytes(UTF_8)).body();
            while (reply.path("status").asText().equals("pending") && !sentAt.isOlderThan(TIMEOUT)) {
                LockSupport.parkNanos(ASK_EVERY.toNanos());
                reply = api.get("/v1/commands/" + reply.path("id").asText()).orFail();
            }
            BenchRun.require(reply.path("status").asText().equals("accepted"), "the transfer arrived");
            latencies.recordValue(sentAt.age().toNanos() / 1000);
        }
        return new LoadResult(latencies.getTotalCount(), started.age(), latencies);
    }

    private static void besideAHangingBank(BenchRun run, BenchSandbox product) throws IOException {
        Shop near = new Shop("", "");
        product.load(CITY)
                .exactly(
                        1,
                        1,
                        1,
                        json -> json.append(
                                "{\"id\":\"open-shop\",\"type\":\"open_account\",\"account\":\"shop\",\"currency\":\"USD\"}"));
        inside(product, near, WARM_UP.dividedBy(2));
        LoadResult baseline = inside(product, near, run.length.dividedBy(4));
        product.bank().post("/control", "{\"behave\":\"hang\"}".getBytes(UTF_8)).orFail();
        product.load(CITY)
                .exactly(
                        OPEN_STEPS,
                        2,
                        1000,
                        json -> near.randomId(json.append("{\"id\":\""))
                                .append("\",\"type\":\"payout\",\"account\":\"")
                                .append(near.randomPayer())
                                .append(
                                        "\",\"channel\":\"sandbox\",\"amount\":1,\"currency\":\"USD\",\"destination\":\"x\"}"));
        product.awaitProjections(CITY, IN_FLIGHT);
        LoadResult hanging = inside(product, near, run.length.dividedBy(4));
        BenchRun.require(product.balance(CITY, IN_FLIGHT) == OPEN_STEPS, "every payout is still open");
        run.print("inside a Set, no step open", "%,9.0f/s", baseline.rate());
        run.print(
                "inside a Set, 100,000 steps at a hanging bank",
                "%,9.0f/s   %.0f%% of that",
                hanging.rate(),
                100 * hanging.rate() / baseline.rate());
    }

    private static LoadResult inside(BenchSandbox product, Shop shop, Duration length) throws IOException {
        LoadResult measured = product.load(CITY).during(length, 4, 1000, shop::transfer);
        product.awaitProjections(CITY, shop.payee);
        return measured;
    }
}
