package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.local.SandboxPart;
import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** Injects faults into a sandbox, and repairs them. It restarts only the processes that a fault may have ended. */
record FaultInjector(TwoCitySetup trial, MixedLoad load, DatabaseClocks clocks, Volumes volumes, Standbys standbys) {
    private static final int BACKLOG_PAYOUTS = 1000;

    /** Just within the channel's timeout. */
    private static final String SLOW_BANK = "PT2S";

    private interface Remedy {
        void apply() throws IOException, InterruptedException;
    }

    /** Repairs even after a failure, since a paused process would outlast the sandbox. */
    void strike(List<Fault> faults, Duration length) throws IOException, InterruptedException {
        notePostgres();
        Deque<Remedy> remedies = new ArrayDeque<>();
        try {
            for (Fault fault : faults) {
                remedies.add(deal(fault));
                Thread.sleep(length.toMillis() / faults.size());
            }
        } finally {
            for (Remedy remedy : remedies) {
                remedy.apply();
            }
        }
        List<Fault> ended = faults.stream()
                .filter(fault -> fault.kind() == Fault.Kind.KILL || fault.kind() == Fault.Kind.FILL)
                .toList();
        // A node does not start without its database.
        ended.stream().filter(fault -> fault.part().equals("postgres")).forEach(fault -> sandbox("start", fault));
        ended.stream()
                .map(fault -> aside(() -> sandbox("start", fault)))
                .toList()
                .forEach(CompletableFuture::join);
        notePostgres();
    }

    private void notePostgres() {
        TwoCitySetup.PAIR.forEach(city -> clocks.cleanUpAfter(trial.pids(city, "postgres")));
    }

    private static CompletableFuture<Void> aside(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private Remedy deal(Fault fault) throws IOException, InterruptedException {
        return switch (fault.kind()) {
            case KILL -> {
                if (fault.part().equals(Fault.REDIS_MASTER)) {
                    TwoCitySetup.signal("KILL", pids(fault));
                } else {
                    sandbox("kill", fault);
                }
                yield () -> {};
            }
            case PAUSE -> pause(pids(fault));
            case STALL_STANDBY -> pause(standbys.pids(fault.site()));
            case CUT -> {
                sandbox("cut", fault);
                yield () -> sandbox("heal", fault);
            }
            case MOVE -> {
                CompletableFuture<Void> down = aside(() -> move(fault.site()));
                yield down::join;
            }
            case BANK -> {
                trial.tellBank("behave", fault.how(), fault.part());
                yield () -> trial.tellBank("behave", "normal", "");
            }
            case BACKLOG -> {
                trial.tellBank("latency", SLOW_BANK, "");
                load.publishPayouts(fault.site(), BACKLOG_PAYOUTS);
                yield () -> trial.tellBank("latency", "PT0S", "");
            }
            case SKEW_NODE -> {
                NodeClocks nodes = new NodeClocks(trial.product().folder);
                nodes.set(fault.site(), fault.part(), Long.parseLong(fault.how()));
                yield () -> nodes.set(fault.site(), fault.part(), 0);
            }
            case FILL_REDIS -> fillRedis(fault.site());
            case SKEW -> {
                clocks.set(fault.site(), fault.how());
                yield () -> clocks.set(fault.site(), DatabaseClocks.TRUE);
            }
            case FILL -> {
                volumes.fill(fault.site(), fault.part());
                yield () -> volumes.free(fault.site(), fault.part());
            }
        };
    }

    private static Remedy pause(List<Long> pids) throws IOException, InterruptedException {
        TwoCitySetup.signal("STOP", pids);
        return () -> TwoCitySetup.signal("CONT", pids);
    }

    private Remedy fillRedis(String city) {
        HostAndPort address = redisMaster(city);
        try (Jedis master = connect(city, address)) {
            Map<String, String> before = master.configGet("maxmemory");
            master.configSet("maxmemory", "1");
            return () -> {
                try (Jedis again = connect(city, address)) {
                    again.configSet(before);
                }
            };
        }
    }

    private void move(String set) {
        String city =
                trial.status(set, "sets", set).at("/writer/city").asText().equals(set) ? TwoCitySetup.other(set) : set;
        trial.attempt(
                Writer.nullWriter(), Writer.nullWriter(), "failover", "--set", set, "--to", city, "--timeout=PT5S");
    }

    private void sandbox(String verb, Fault fault) {
        String part = fault.part().equals(Fault.REDIS_MASTER) ? "redis" : fault.part();
        String direction = fault.how().equals(Fault.ONE_WAY) ? "--one-way" : "";
        trial.twinbook(Stream.of("sandbox", verb, fault.site(), part, direction)
                .filter(word -> !word.isEmpty())
                .toArray(String[]::new));
    }

    private List<Long> pids(Fault fault) {
        String site = fault.site();
        if (fault.part().isEmpty()) {
            return Stream.of(SandboxPart.values())
                    .flatMap(part -> trial.pids(site, EnumNames.of(part)).stream())
                    .toList();
        }
        if (fault.part().startsWith("node-")) {
            int number = Integer.parseInt(fault.part().substring("node-".length()));
            return List.of(trial.pids(site, "nodes").get(number - 1));
        }
        return fault.part().equals(Fault.REDIS_MASTER) ? List.of(redisMasterPid(site)) : trial.pids(site, fault.part());
    }

    private long redisMasterPid(String city) {
        try (Jedis master = connect(city, redisMaster(city))) {
            return Long.parseLong(master.info("server").replaceFirst("(?s).*process_id:(\\d+).*", "$1"));
        }
    }

    private HostAndPort redisMaster(String city) {
        JsonNode redis = trial.product().addresses().city(city).path("redis");
        try (Jedis sentinel =
                connect(city, HostAndPort.from(redis.at("/sentinels/0").asText()))) {
            return HostAndPort.from(String.join(
                    ":",
                    sentinel.sentinelGetMasterAddrByName(redis.path("master").asText())));
        }
    }

    private Jedis connect(String city, HostAndPort server) {
        return new Jedis(
                server,
                DefaultJedisClientConfig.builder()
                        .password(trial.product()
                                .addresses()
                                .city(city)
                                .at("/redis/password")
                                .asText())
                        .timeoutMillis(30_000)
                        .build());
    }
}
