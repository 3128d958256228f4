package dev.twinbook.bench;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.bench.PatroniCluster.Member;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Two nodes under load, while Patroni promotes their database's standby: after a kill, and then by a switchover. */
final class PatroniBench implements Bench.Scenario {
    private static final String TOKEN = "the-token-of-the-benchmark";
    private static final int CALLERS = 8;
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration RESUME_WITHIN = Duration.ofSeconds(5);

    private final List<Integer> ports = List.of(Ports.free(), Ports.free());
    private final List<HttpCalls> nodes = ports.stream()
            .map(port -> new HttpCalls(List.of("http://127.0.0.1:" + port), TOKEN))
            .toList();
    private final List<ChildProcess> processes = new ArrayList<>();

    @Override
    public void measure(BenchRun run) {
        ServerFolder folder = new ServerFolder(run.folder.resolve("patroni"));
        try (PatroniCluster cluster = new PatroniCluster(folder);
                Kafka kafka = new Kafka(folder.resolve("kafka"));
                Redis redis = new Redis(folder.resolve("redis"))) {
            cluster.start();
            kafka.start();
            redis.start();
            Path config = folder.write("twinbook.yaml", config(cluster, kafka, redis));
            cluster.awaitSynchronousStandbyOf(cluster.first);
            serve(folder, config);
            List<Duration> waits = failOverTwice(run, folder, cluster);

            new ChildProcess(folder, "audit").run(LocalNode.twinbook("audit", "--config=" + config));
            run.print("the audit of the log, Kafka, Redis and SQL", "%9s", "clean");
            BenchRun.require(
                    waits.stream().allMatch(wait -> wait.compareTo(RESUME_WITHIN) <= 0),
                    "payments go on within " + RESUME_WITHIN.toSeconds() + " s of a promotion");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } finally {
            processes.forEach(ChildProcess::kill);
        }
    }

    private List<Duration> failOverTwice(BenchRun run, ServerFolder folder, PatroniCluster cluster)
            throws SQLException {
        RetryingPayers payers = new RetryingPayers(nodes, CALLERS);
        try {
            awaitSlot(cluster.first);
            Waiting.sleep(run.length);
            holdBackACommit(folder, cluster.first);
            CompletableFuture<MonotonicTime> promoted = promotionOf(cluster.second);
            cluster.first.kill();
            awaitReady(503);
            Duration afterKill = payers.firstAfter(promoted.join());
            run.print("payments go on after a promotion: kill -9", "%9.1f s", BenchRun.seconds(afterKill));
            awaitSlot(cluster.second);

            cluster.first.start();
            cluster.awaitSynchronousStandbyOf(cluster.second);
            promoted = promotionOf(cluster.first);
            cluster.switchOver(cluster.second, cluster.first);
            Duration afterSwitchover = payers.firstAfter(promoted.join());
            run.print("payments go on after a promotion: switchover", "%9.1f s", BenchRun.seconds(afterSwitchover));
            awaitSlot(cluster.first);

            run.print("acknowledged payments, each in the books once", "%,9d", payers.finish());
            return List.of(afterKill, afterSwitchover);
        } finally {
            payers.stop();
        }
    }

    /** The audit does not run by itself, since it would repair what this should find. */
    private String config(PatroniCluster cluster, Kafka kafka, Redis redis) {
        String node = "{name: n%1$s, http: \"127.0.0.1:%2$s\", admin: \"127.0.0.1:%3$s\", state: n%1$s}";
        return """
                tokens: [{name: owner, secret: %s, scopes: [admin]}]
                node_secret: the-secret-of-the-nodes
                audit: {continuous: false}
                cities:
                  local:
                    postgres: {url: "%s", user: books, password: "%s"}
                    kafka: {bootstrap: "%s", username: "%s", password: "%s"}
                    redis: {sentinels: ["%s"], master: "%s", password: "%s"}
                    nodes: [%s, %s]
                """.formatted(
                        TOKEN,
                        cluster.url(),
                        cluster.password,
                        kafka.bootstrap(),
                        kafka.username(),
                        kafka.password(),
                        redis.sentinels().get(0),
                        redis.masterName(),
                        redis.password(),
                        node.formatted(0, ports.get(0), Ports.free()),
                        node.formatted(1, ports.get(1), Ports.free()));
    }

    private void serve(ServerFolder folder, Path config) {
        for (String name : List.of("n0", "n1")) {
            ChildProcess node = new ChildProcess(folder, name);
            processes.add(node);
            node.start(LocalNode.twinbook("serve", "--config=" + config, "--node=" + name));
        }
        processes.forEach(node -> node.awaitReady(() -> node.hasPrinted("ready")));
    }

    private void awaitReady(int status) {
        BenchRun.require(
                Waiting.until(
                        TIMEOUT,
                        () -> nodes.stream().allMatch(node -> node.get("/ready").status() == status)),
                "/ready gives " + status);
    }

    private void awaitSlot(Member primary) {
        awaitReady(200);
        primary.await(
                "has the slot", "select count(*) from pg_replication_slots where active and slot_type = 'logical'");
        BenchRun.require(
                Waiting.until(
                        TIMEOUT,
                        () -> nodes.stream()
                                .anyMatch(node -> node.get("/v1/status")
                                        .body()
                                        .at("/relay/tailing")
                                        .asBoolean())),
                "a relay reads the slot");
    }

    /** Stops what the primary sends its standby, until Debezium has been sent a payment that the standby lacks. */
    private static void holdBackACommit(ServerFolder folder, Member primary) throws SQLException {
        try (Connection sql = primary.connect()) {
            long sender = BenchSandbox.number(sql, "select pid from pg_stat_replication where sync_state = 'sync'");
            ChildProcess signal = new ChildProcess(folder, "signal");
            while (true) {
                signal.run(List.of("sh", "-c", "kill -s STOP " + sender));
                // A writer may be caught renewing its lease instead.
                if (Waiting.until(Duration.ofSeconds(1), () -> BenchSandbox.number(sql, """
                        select count(*) from pg_stat_activity, pg_stat_replication relay, pg_stat_replication standby
                        where wait_event = 'SyncRep' and query like '%insert into ledger.log%'
                          and relay.sync_state = 'async' and standby.sync_state = 'sync'
                          and relay.sent_lsn >= pg_current_wal_flush_lsn() and relay.sent_lsn > standby.sent_lsn""") > 0)) {
                    return;
                }
                signal.run(List.of("sh", "-c", "kill -s CONT " + sender));
                Waiting.sleep(Duration.ofSeconds(1));
            }
        }
    }

    /** When a standby was last seen to be one, so that the time since is never too short. */
    private static CompletableFuture<MonotonicTime> promotionOf(Member standby) {
        return CompletableFuture.supplyAsync(
                () -> {
                    MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
                    try (Connection sql = standby.connect()) {
                        MonotonicTime lastSeen = MonotonicTime.now();
                        for (MonotonicTime asked = lastSeen;
                                BenchSandbox.number(sql, "select pg_is_in_recovery()::int") == 1;
                                asked = MonotonicTime.now()) {
                            lastSeen = asked;
                            BenchRun.require(!deadline.hasPassed(), "Patroni promotes " + standby.name);
                            Waiting.sleep(Duration.ofMillis(20));
                        }
                        return lastSeen;
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                },
                task -> new Thread(task).start());
    }
}
