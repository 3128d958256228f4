package dev.twinbook.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;

/** How long fresh lookups, pages of lists and financial statements take in large books. */
final class QueryBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int WARM_UP = 30;
    private static final int SAMPLES = 200;
    private static final int FAR_PAGE = 1_000;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (BenchSandbox product = run.up()) {
            LargeBooks books = new LargeBooks(run.stored);
            FinancialStatementBench.setChart(run, product, "wallet:");
            books.fill(product, CITY);
            FinancialStatementBench.measure(run, product, CITY);
            var api = product.api(CITY);
            Function<String, JsonNode> get = path -> api.get("/v1/" + path).orFail();
            Random random = new Random(1);
            LocalDate today = LocalDate.now(ZoneOffset.UTC);
            String actor = get.apply("transactions/t0").path("actor").asText();
            time(run, "a transaction by its id", get, () -> "transactions/t" + random.nextLong(books.transfers));
            time(
                    run,
                    "transactions by reference",
                    get,
                    () -> "transactions?reference=INV-" + books.describedTransfer(random));
            time(
                    run,
                    "transactions by metadata",
                    get,
                    () -> "transactions?metadata.basket=b" + books.describedTransfer(random));
            time(run, "transactions by actor", get, () -> "transactions?actor=" + actor);
            time(
                    run,
                    "transactions by account and dates",
                    get,
                    () -> "transactions?account=wallet:%d&from=%s&to=%s"
                            .formatted(random.nextLong(books.accounts), today.minusDays(1), today));
            time(
                    run,
                    "accounts by metadata",
                    get,
                    () -> "accounts?metadata.customer=c" + random.nextLong(books.accounts));
            for (String list : List.of("accounts", "transactions")) {
                time(run, "page 1 of " + list, get, () -> list);
                String path = list;
                int page = 1;
                for (JsonNode next = get.apply(path).get("next");
                        page < FAR_PAGE && !next.isNull();
                        next = get.apply(path).get("next")) {
                    path = list + "?cursor=" + next.asText();
                    page++;
                }
                String far = path;
                time(run, "page %,d of %s".formatted(page, list), get, () -> far);
            }
        }
    }

    private static void time(BenchRun run, String work, Function<String, JsonNode> get, Supplier<String> paths) {
        double[] millis = new double[WARM_UP + SAMPLES];
        for (int i = 0; i < millis.length; i++) {
            String path = paths.get();
            MonotonicTime started = MonotonicTime.now();
            JsonNode answer = get.apply(path);
            millis[i] = started.age().toNanos() / 1e6;
            BenchRun.require(answer.findValue("currency") != null, path + " finds something");
        }
        Arrays.sort(millis, WARM_UP, millis.length);
        run.print(work, "%9.1f ms at p95", millis[WARM_UP + SAMPLES * 95 / 100]);
    }
}
