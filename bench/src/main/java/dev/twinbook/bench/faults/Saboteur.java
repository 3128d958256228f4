package dev.twinbook.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.local.Part;
import dev.twinbook.schemas.Spelling;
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

/** Deals blows to a sandbox, and mends them. It starts again only what a blow may have ended. */
record Saboteur(Trial trial, Clocks clocks, Volumes volumes) {
    private interface Remedy {
        void apply() throws IOException, InterruptedException;
    }

    /** Mends even after a failure, since a paused process would outlast the sandbox. */
    void strike(List<Blow> blows, Duration length) throws IOException, InterruptedException {
        notePostgres();
        Deque<Remedy> remedies = new ArrayDeque<>();
        try {
            for (Blow blow : blows) {
                remedies.add(deal(blow));
                Thread.sleep(length.toMillis() / blows.size());
            }
        } finally {
            for (Remedy remedy : remedies) {
                remedy.apply();
            }
        }
        List<Blow> ended = blows.stream()
                .filter(blow -> blow.kind() == Blow.Kind.KILL || blow.kind() == Blow.Kind.FILL)
                .toList();
        // A node does not start without its database.
        ended.stream().filter(blow -> blow.part().equals("postgres")).forEach(blow -> sandbox("start", blow));
        ended.stream().map(blow -> aside(() -> sandbox("start", blow))).toList().forEach(CompletableFuture::join);
        notePostgres();
    }

    private void notePostgres() {
        Trial.PAIR.forEach(city -> clocks.cleanUpAfter(trial.pids(city, "postgres")));
    }

    private static CompletableFuture<Void> aside(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private Remedy deal(Blow blow) throws IOException, InterruptedException {
        return switch (blow.kind()) {
            case KILL -> {
                if (blow.part().equals(Blow.REDIS_MASTER)) {
                    Trial.signal("KILL", pids(blow));
                } else {
                    sandbox("kill", blow);
                }
                yield () -> {};
            }
            case PAUSE -> {
                List<Long> pids = pids(blow);
                Trial.signal("STOP", pids);
                yield () -> Trial.signal("CONT", pids);
            }
            case CUT -> {
                sandbox("cut", blow);
                yield () -> sandbox("heal", blow);
            }
            case MOVE -> {
                CompletableFuture<Void> away = aside(() -> move(blow.site()));
                yield away::join;
            }
            case BANK -> {
                tellBank(blow.how(), blow.part());
                yield () -> tellBank("normal", "");
            }
            case SKEW -> {
                clocks.set(blow.site(), blow.how());
                yield () -> clocks.set(blow.site(), Clocks.TRUE);
            }
            case FILL -> {
                volumes.fill(blow.site(), blow.part());
                yield () -> volumes.free(blow.site(), blow.part());
            }
        };
    }

    private void move(String set) {
        String city = trial.status(set, "sets", set).at("/writer/city").asText().equals(set) ? Trial.other(set) : set;
        trial.attempt(
                Writer.nullWriter(), Writer.nullWriter(), "failover", "--set", set, "--to", city, "--timeout=PT5S");
    }

    private void sandbox(String verb, Blow blow) {
        String part = blow.part().equals(Blow.REDIS_MASTER) ? "redis" : blow.part();
        String direction = blow.how().equals(Blow.ONE_WAY) ? "--one-way" : "";
        trial.twinbook(Stream.of("sandbox", verb, blow.site(), part, direction)
                .filter(word -> !word.isEmpty())
                .toArray(String[]::new));
    }

    private List<Long> pids(Blow blow) {
        String site = blow.site();
        if (blow.part().isEmpty()) {
            return Stream.of(Part.values())
                    .flatMap(part -> trial.pids(site, Spelling.of(part)).stream())
                    .toList();
        }
        if (blow.part().startsWith("node-")) {
            int number = Integer.parseInt(blow.part().substring("node-".length()));
            return List.of(trial.pids(site, "nodes").get(number - 1));
        }
        return blow.part().equals(Blow.REDIS_MASTER) ? List.of(redisMaster(site)) : trial.pids(site, blow.part());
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
