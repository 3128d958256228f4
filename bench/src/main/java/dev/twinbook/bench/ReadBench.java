package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Cached reads against {@code redis-benchmark}, a crowd on one large document, uploads beside payments, and a Redis failover. */
final class ReadBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final Duration WARM_UP = Duration.ofSeconds(8);
    private static final int CONNECTIONS = 50;
    private static final int CROWD = 1_000;
    private static final Duration FAILOVER = Duration.ofSeconds(8);

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = redisBenchmark(run);
        run.print("redis-benchmark GET, " + CONNECTIONS + " connections", "%,9.0f/s", baseline.rate());
        try (BenchSandbox product = run.up()) {
            Shop shop = new Shop("", "");
            shop.open(product.load(CITY));
            product.awaitProjections(CITY, "bank");
            ReadLoad load = new ReadLoad(
                    URI.create(product.addresses().http(CITY).get(0)),
                    product.addresses().token());
            // All payers are alike but for their names.
            String first = product.api(CITY).get("/v1/accounts/u0").orFail().toString();
            List<ReadLoad.Probe> accounts = IntStream.range(0, Shop.PAYERS)
                    .mapToObj(
                            i -> load.probe("/v1/accounts/u" + i + "?read=cached", first.replace("u0@", "u" + i + "@")))
                    .toList();
            List<ReadLoad.Probe> small = document(product, load, "small", 4 << 10);

            load.during(WARM_UP, CONNECTIONS, accounts);
            load.during(WARM_UP.dividedBy(2), CONNECTIONS, small);
            run.print(
                    "cached reads of 100,000 accounts",
                    allRight(load.during(run.length, CONNECTIONS, accounts)),
                    baseline);
            run.print(
                    "cached reads of one 4 KB document",
                    allRight(load.during(run.length, CONNECTIONS, small)),
                    baseline);
            crowd(run, product, load);
            failover(run, product, load, accounts);
            uploads(run, product, shop);
        }
    }

    private static LoadResult allRight(ReadLoad.Outcome outcome) {
        BenchRun.require(outcome.refused() == 0 && outcome.wrong() == 0, "every read got the right answer");
        return outcome.measured();
    }

    /** On a Redis of its own, which needs no password on a command line. */
    private static LoadResult redisBenchmark(BenchRun run) throws IOException, InterruptedException {
        String port = Integer.toString(Ports.free());
        int requests = 500_000;
        ChildProcess server = new ChildProcess(new ServerFolder(run.folder.resolve("redis")), "redis");
        try {
            server.start(List.of("redis-server", "--bind", Ports.LOOPBACK, "--port", port, "--save", ""));
            server.awaitReady(() -> answers(Integer.parseInt(port)));
            Process benchmark = new ProcessBuilder(
                            "redis-benchmark",
                            "-p",
                            port,
                            "-t",
                            "get",
                            "-n",
                            "" + requests,
                            "-c",
                            "" + CONNECTIONS,
                            "--csv")
                    .start();
            List<String> rows = benchmark.inputReader().lines().toList();
            BenchRun.require(benchmark.waitFor() == 0, "redis-benchmark ran");
            double rate = Double.parseDouble(rows.get(rows.size() - 1).split("\"", -1)[3]);
            return new LoadResult(requests, Duration.ofNanos((long) (1e9 * requests / rate)), new Histogram(1));
        } finally {
            server.kill();
        }
    }

    private static boolean answers(int port) {
        try (Jedis redis = new Jedis(Ports.LOOPBACK, port)) {
            return redis.ping().equals("PONG");
        } catch (JedisException notYet) {
            return false;
        }
    }

    /** Random, so that no compression helps. */
    private static String text(int bytes) {
        byte[] noise = new byte[bytes / 4 * 3];
        new SplittableRandom(bytes).nextBytes(noise);
        return Base64.getEncoder().encodeToString(noise);
    }

    private static void put(BenchSandbox product, String name, String content) {
        Map<String, Object> command =
                Map.of("id", UUID.randomUUID(), "type", "put_document", "document", name, "content", content);
        product.api(CITY)
                .post("/v1/commands", Json.write(command).getBytes(UTF_8))
                .orFail();
    }

    private static List<ReadLoad.Probe> document(BenchSandbox product, ReadLoad load, String name, int bytes) {
        String content = text(bytes);
        put(product, name, content);
        return List.of(load.probe("/v1/documents/" + name + "?read=cached", content));
    }

    private static void crowd(BenchRun run, BenchSandbox product, ReadLoad load) throws IOException {
        List<ReadLoad.Probe> paper = document(product, load, "paper", 2 << 20);
        long before = product.peakResidentBytes(CITY);
        LoadResult crowd = allRight(load.during(Duration.ZERO, CROWD, paper));
        run.print(
                "1,000 readers of one 2 MB document at once",
                "slowest %.1f s   the node's peak memory grew by %d MiB",
                crowd.millisAt(100) / 1000,
                (product.peakResidentBytes(CITY) - before) >> 20);
    }

    private static void failover(BenchRun run, BenchSandbox product, ReadLoad load, List<ReadLoad.Probe> accounts)
            throws IOException {
        JsonNode before = masterOf(product);
        ProcessHandle master = processOf(product, before.path("address").asText());
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(master::destroyForcibly);
        ReadLoad.Outcome outcome = load.during(FAILOVER, CONNECTIONS, accounts);
        long right = outcome.measured().commands();
        run.print(
                "reads while the Redis master is killed",
                "%.3f%% of %,d answered, %d wrong   slowest %.0f ms",
                100.0 * right / (right + outcome.refused() + outcome.wrong()),
                right + outcome.refused() + outcome.wrong(),
                outcome.wrong(),
                outcome.measured().millisAt(100));
        BenchRun.require(outcome.wrong() == 0, "no read was wrong");
        BenchRun.require(
                Waiting.until(
                        Duration.ofMinutes(1),
                        () -> !masterOf(product).path("address").equals(before.path("address"))),
                "the node follows the new master");
    }

    private static JsonNode masterOf(BenchSandbox product) {
        return product.api(CITY).get("/v1/status").orFail().at("/cache/servers/0");
    }

    private static ProcessHandle processOf(BenchSandbox product, String address) {
        try (Jedis redis = new Jedis(
                HostAndPort.from(address),
                DefaultJedisClientConfig.builder()
                        .password(product.redis(CITY).login().password())
                        .build())) {
            return ProcessHandle.of(
                            Long.parseLong(redis.info("server").replaceFirst("(?s).*process_id:(\\d+).*", "$1")))
                    .orElseThrow();
        }
    }

    private static void uploads(BenchRun run, BenchSandbox product, Shop shop) throws IOException {
        String content = text(CommandLimits.DOCUMENT_BYTES);
        HttpLoad payments = product.load(CITY);
        Duration length = Duration.ofSeconds(5);
        MonotonicTime deadline = MonotonicTime.in(length);
        AtomicLong stored = new AtomicLong();
        List<CompletableFuture<Void>> uploaders = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> {
                            while (!deadline.hasPassed()) {
                                put(product, "upload-" + i, content);
                                stored.incrementAndGet();
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        LoadResult paid = payments.paced(length, 200, CONNECTIONS, 1, shop::transfer);
        uploaders.forEach(CompletableFuture::join);
        run.print(
                "200 payments a second beside four uploaders",
                "p50 %.1f ms   p99 %.0f ms   %d documents of 8 MB",
                paid.millisAt(50),
                paid.millisAt(99),
                stored.get());
    }
}
