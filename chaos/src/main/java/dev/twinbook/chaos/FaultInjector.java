package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.local.SandboxPart;
import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** Injects faults into a sandbox, and repairs them. It restarts only the processes that a fault may have ended. */
record FaultInjector(TwoCitySetup trial, Clocks clocks, Volumes volumes) {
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
            case PAUSE -> {
                List<Long> pids = pids(fault);
                TwoCitySetup.signal("STOP", pids);
                yield () -> TwoCitySetup.signal("CONT", pids);
            }
            case CUT -> {
                sandbox("cut", fault);
                yield () -> sandbox("heal", fault);
            }
            case MOVE -> {
                CompletableFuture<Void> down = aside(() -> move(fault.site()));
                yield down::join;
            }
            case BANK -> {
                tellBank(fault.how(), fault.part());
                yield () -> tellBank("normal", "");
            }
            case SKEW -> {
                clocks.set(fault.site(), fault.how());
                yield () -> clocks.set(fault.site(), Clocks.TRUE);
            }
            case FILL -> {
                volumes.fill(fault.site(), fault.part());
                yield () -> volumes.free(fault.site(), fault.part());
            }
        };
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
        return fault.part().equals(Fault.REDIS_MASTER) ? List.of(redisMaster(site)) : trial.pids(site, fault.part());
    }

    private long redisMaster(String city) {
        JsonNode redis = trial.product().addresses().city(city).path("redis");
        var login = DefaultJedisClientConfig.builder()
                .password(redis.path("password").asText())
                .timeoutMillis(30_000)
                .build();
        try (Jedis sentinel =
                new Jedis(HostAndPort.from(redis.at("/sentinels/0").asText()), login)) {
            String address = String.join(
                    ":",
                    sentinel.sentinelGetMasterAddrByName(redis.path("master").asText()));
            try (Jedis master = new Jedis(HostAndPort.from(address), login)) {
                return Long.parseLong(master.info("server").replaceFirst("(?s).*process_id:(\\d+).*", "$1"));
            }
        }
    }

    private void tellBank(String behaviour, String line) {
        ObjectNode script = JsonNodeFactory.instance.objectNode().put("behave", behaviour);
        if (!line.isEmpty()) {
            script.put("line", line);
        }
        trial.product()
                .bank()
                .post("/control", script.toString().getBytes(StandardCharsets.UTF_8))
                .orFail();
    }
}
