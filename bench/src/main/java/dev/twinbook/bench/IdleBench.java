package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.runtime.time.MonotonicTime;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What a node and its PostgreSQL cost while nothing happens, and how soon the first payment after that is in Redis. */
final class IdleBench implements Bench.Scenario {
    private static final List<Integer> SETS = List.of(1, 64);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    /** Longer than any part of a node takes to go idle. */
    private static final Duration SILENCE = Duration.ofSeconds(7);

    /** Linux counts a process's time in hundredths of a second. */
    private static final double TICKS_A_SECOND = 100;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        // By default a minute, which holds four quick audits and a full one.
        Duration period = run.length.multipliedBy(3);
        for (int sets : SETS) {
            try (BenchSandbox product = run.up("--sets", Integer.toString(sets));
                    CacheReader cache = new CacheReader(product.redis("local"), new SimpleMeterRegistry())) {
                for (String account : List.of("payer", "payee")) {
                    send(product, """
                            {"id":"open-%1$s","type":"open_account","account":"%1$s","currency":"USD","allow_negative":true}""".formatted(account));
                }
                millisToRedis(product, cache, 1);
                // The compiler is still at work for a while after the start.
                Thread.sleep(period.multipliedBy(2).toMillis());
                String name = sets == 1 ? "1 Set" : sets + " Sets";
                measureProcessorTime(run, product, name, period);
                List<Double> delays = new ArrayList<>();
                for (int i = 0; i < Math.max(1, period.dividedBy(SILENCE)); i++) {
                    Thread.sleep(SILENCE.toMillis());
                    delays.add(millisToRedis(product, cache, i + 2));
                }
                Collections.sort(delays);
                run.print(
                        "reply to Redis after a silence, " + name,
                        "%9.0f ms   at most %.0f ms",
                        delays.get(delays.size() / 2),
                        Collections.max(delays));
            }
        }
    }

    private static void measureProcessorTime(BenchRun run, BenchSandbox product, String name, Duration period)
            throws InterruptedException {
        MonotonicTime started = MonotonicTime.now();
        long nodeBefore = ticksOf(product, "nodes");
        long postgresBefore = ticksOf(product, "postgres");
        Thread.sleep(period.toMillis());
        long node = ticksOf(product, "nodes") - nodeBefore;
        long postgres = ticksOf(product, "postgres") - postgresBefore;
        double percentATick = 100 / TICKS_A_SECOND / BenchRun.seconds(started.age());
        run.print(
                "an idle node, " + name,
                "%9.1f%% of a core   PostgreSQL %.1f%%",
                node * percentATick,
                postgres * percentATick);
    }

    private static long ticksOf(BenchSandbox product, String part) {
        ProcessHandle first = ProcessHandle.of(product.addresses()
                        .city("local")
                        .path("pids")
                        .path(part)
                        .path(0)
                        .asLong())
                .orElseThrow();
        return Stream.concat(Stream.of(first), first.descendants())
                .mapToLong(IdleBench::ticksOf)
                .sum();
    }

    /** User and system time, with that of the children that have ended: fields 14 to 17. */
    private static long ticksOf(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
            String[] fromThirdField = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return Arrays.stream(fromThirdField, 11, 15)
                    .mapToLong(Long::parseLong)
                    .sum();
        } catch (IOException endedMeanwhile) {
            return 0;
        }
    }

    /** Pays one cent, which brings the payee to that balance. */
    private static double millisToRedis(BenchSandbox product, CacheReader cache, long balance) {
        send(product, """
                {"id":"pay-%d","type":"transfer","from":"payer","to":"payee","amount":1,"currency":"USD"}""".formatted(balance));
        MonotonicTime replied = MonotonicTime.now();
        while (cache.account("payee@local")
                .exceptionally(down -> Optional.empty())
                .join()
                .filter(account -> account.balance() == balance)
                .isEmpty()) {
            BenchRun.require(!replied.isOlderThan(TIMEOUT), "Redis has the payment");
            LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
        }
        return 1000 * BenchRun.seconds(replied.age());
    }

    private static void send(BenchSandbox product, String command) {
        product.api("local").post("/v1/commands", command.getBytes(UTF_8)).orFail();
    }
}
