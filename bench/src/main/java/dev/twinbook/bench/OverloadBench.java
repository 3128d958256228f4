package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Offers a node three times what it can do, for three times the usual length, and then makes a Set and a line hang. */
final class OverloadBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final Duration WARM_UP = Duration.ofSeconds(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int CONNECTIONS = 400;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (BenchSandbox product = run.up("--sets", "2")) {
            overload(run, product);
            sickSet(run, product);
            sickLine(run, product);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void overload(BenchRun run, BenchSandbox product) throws IOException {
        HttpLoad load = product.load(CITY).takingRefusals();
        HttpCalls admin = new HttpCalls(
                List.of(product.addresses().city(CITY).path("admin").path(0).asText()),
                product.addresses().token());
        Shop shop = new Shop("", "");
        shop.open(product.load(CITY));
        long paid = load.during(WARM_UP, 4, 1000, shop::transfer).commands();
        LoadResult peak = load.during(run.length.dividedBy(2), 8, 1000, shop::transfer);
        run.print("peak, 1,000 a request", peak, peak);
        long bytesBefore = product.peakResidentBytes(CITY);

        Duration length = run.length.multipliedBy(3);
        int offered = (int) (3 * peak.rate());
        CompletableFuture<Duration> statusTime = CompletableFuture.supplyAsync(
                () -> timeUntil("the node says that it is overloaded", () -> isStrained(admin)),
                CompletableFuture.delayedExecutor(length.toMillis() / 2, TimeUnit.MILLISECONDS));
        LoadResult flooded = load.paced(length, offered, CONNECTIONS, 1000, shop::transfer);
        Duration recovery = timeUntil("the node is calm", () -> !isStrained(admin));
        run.print("accepted of %,d/s offered for %d s".formatted(offered, length.toSeconds()), flooded, peak);
        run.print("  share of the peak", "%9.0f%%", 100 * flooded.rate() / peak.rate());
        run.print(
                "  most resident memory, before and after",
                "%,9d MB, %,d MB",
                bytesBefore >> 20,
                product.peakResidentBytes(CITY) >> 20);
        run.print("  the admin port's status took", "%9.2f s", BenchRun.seconds(statusTime.join()));
        run.print("  everything on again after", "%9.2f s", BenchRun.seconds(recovery));
        LoadResult after = product.load(CITY).during(Duration.ofSeconds(2), 4, 1000, shop::transfer);
        run.print("  then, with nothing refused", after, peak);
        paid += peak.commands() + flooded.commands() + after.commands();
        BenchRun.require(
                product.balance(CITY, shop.payee) == paid,
                "the payee has a cent for each accepted transfer, and none for a refused one");
    }

    private static boolean isStrained(HttpCalls api) {
        return api.get("/v1/status").orFail().path("overload").path("strained").asBoolean();
    }

    private static void sickSet(BenchRun run, BenchSandbox product)
            throws IOException, InterruptedException, SQLException {
        HttpCalls api = product.api(CITY);
        post(api, "{'id':'shop-2','type':'open_account','account':'shop@local-2','currency':'USD'}");
        product.twinbook("merchants", "add", "shop", "local", "local-2");
        try (Connection lock = product.sql(CITY)) {
            lock.setAutoCommit(false);
            BenchSandbox.number(lock, "select seq from ledger.heads where set_name = 'local-2' for update");
            CompletableFuture<?> unused = CompletableFuture.runAsync(() -> post(api, orders("stuck")));
            Duration blocked = timeUntil("the Set is blocked", () -> percentOf(api, "set:local-2") == 0);
            BenchRun.require(
                    post(api, orders("new")).findValuesAsText("status").stream()
                                    .filter("accepted"::equals)
                                    .count()
                            == 20,
                    "every new order is accepted");
            run.print("a hanging Set is routed around after", "%9.2f s", BenchRun.seconds(blocked));
        }
        run.print(
                "  once it is well, fully back after",
                "%9.2f s",
                BenchRun.seconds(timeUntil("the Set is back", () -> percentOf(api, "set:local-2") == 100)));
    }

    private static void sickLine(BenchRun run, BenchSandbox product) {
        HttpCalls api = product.api(CITY);
        post(product.bank(), "/control", "{'behave':'hang','line':'a'}");
        post(api, payout("hangs"));
        Duration blocked = timeUntil("the line is blocked", () -> percentOf(api, "line:sandbox:1") == 0);
        Duration paid = timeUntil(
                "a payout succeeds",
                () -> post(api, payout("goes")).path("status").asText().equals("accepted"));
        run.print("a hanging line is routed around after", "%9.2f s", BenchRun.seconds(blocked));
        run.print("  the next payout took", "%9.2f s", BenchRun.seconds(paid));
    }

    private static String orders(String prefix) {
        return IntStream.range(0, 20)
                .mapToObj(i ->
                        "{'id':'%1$s','type':'create_order','order':'%1$s@any','payee':'shop@any','amount':1,'currency':'USD'}"
                                .formatted(prefix + i))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static String payout(String id) {
        return "{'id':'%s','type':'payout','account':'shop','channel':'sandbox','amount':1,'currency':'USD','destination':'x'}"
                .formatted(id);
    }

    private static JsonNode post(HttpCalls api, String commands) {
        return post(api, "/v1/commands", commands);
    }

    private static JsonNode post(HttpCalls api, String path, String json) {
        return api.post(path, json.replace('\'', '"').getBytes(UTF_8)).orFail();
    }

    private static int percentOf(HttpCalls api, String route) {
        return api.get("/v1/routes")
                .orFail()
                .path("routes")
                .valueStream()
                .filter(one -> one.path("route").asText().equals(route))
                .findFirst()
                .orElseThrow()
                .path("percent")
                .asInt();
    }

    private static Duration timeUntil(String claim, BooleanSupplier condition) {
        MonotonicTime started = MonotonicTime.now();
        BenchRun.require(Waiting.until(TIMEOUT, condition), claim);
        return started.age();
    }
}
