package dev.twinbook.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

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
        // A node's number is its place among the running nodes, which the round's first fault may change.
        Map<Fault, List<Long>> targets = faults.stream().collect(toMap(fault -> fault, this::processesToSignal));
        Deque<Remedy> remedies = new ArrayDeque<>();
        try {
            for (Fault fault : faults) {
                remedies.add(deal(fault, requireNonNull(targets.get(fault))));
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

    private Remedy deal(Fault fault, List<Long> pids) throws IOException, InterruptedException {
        return switch (fault.kind()) {
            case KILL -> {
                if (fault.part().equals(Fault.REDIS_MASTER)) {
                    TwoCitySetup.signal("KILL", pids);
                } else {
                    sandbox("kill", fault);
                }
                yield () -> {};
            }
            case PAUSE, STALL_STANDBY -> pause(pids);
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
        RedisServer master = RedisServer.master(trial, city);
        Map<String, String> before = master.call(redis -> redis.configGet("maxmemory"));
        master.call(redis -> redis.configSet("maxmemory", "1"));
        return () -> master.call(redis -> redis.configSet(before));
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

    private List<Long> processesToSignal(Fault fault) {
        return switch (fault.kind()) {
            case KILL, PAUSE -> pids(fault);
            case STALL_STANDBY -> standbys.pids(fault.site());
            default -> List.of();
        };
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
        return fault.part().equals(Fault.REDIS_MASTER)
                ? List.of(RedisServer.master(trial, site).pid())
                : trial.pids(site, fault.part());
    }
}
