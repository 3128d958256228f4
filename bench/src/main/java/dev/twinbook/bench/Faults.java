package dev.twinbook.bench;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.Main;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.Waiting;
import dev.twinbook.schemas.Spelling;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Two cities a 40 ms round trip apart, under load, through failures. Every acknowledged payment must end up in both, once. */
final class Faults implements Bench.Scenario {
    enum Fault {
        MOVE_AND_BACK,
        CUT_LINK,
        PAUSE_WRITER,
        KILL_NODE,
        KILL_HOME,
        KILL_BACKUP,
        KILL_WITNESS,
        MOVE_AND_BACK_TEN_TIMES,
        PROMOTE_STANDBY,
        RESTORE_OLD_COPY
    }

    private static final String HOME = "shanghai";
    private static final String BACKUP = "tianjin";
    private static final List<String> CITIES = List.of(HOME, BACKUP);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final List<Fault> faults;

    Faults(List<Fault> faults) {
        this.faults = faults;
    }

    @Override
    public void measure(Run run) throws IOException, InterruptedException {
        try (Product product = run.up("--cities", String.join(",", CITIES), "--link-delay", "20")) {
            Payers payers = new Payers(product, CITIES, HOME);
            Trial trial = new Trial(product, payers, run.folder);
            try (payers) {
                trial.awaitWriter(HOME, "paired");
                for (Fault fault : faults) {
                    payers.takeLongestGap();
                    trial.cause(fault);
                    trial.awaitWriter(HOME, "paired");
                    run.print(Spelling.of(fault), "longest pause %5.2f s", Run.seconds(payers.takeLongestGap()));
                }
            }
            for (String city : CITIES) {
                Run.require(
                        Waiting.until(PATIENCE, () -> holdsOnce(product, city, payers.acknowledged)),
                        city + " has every acknowledged payment");
                trial.twinbook("audit", "--city", city);
            }
            run.print("in both cities once, with clean audits", "%,d payments", payers.acknowledged.size());
        }
    }

    private static boolean holdsOnce(Product product, String city, Set<String> acknowledged) {
        PostgresSettings settings = new PostgresSettings(
                product.addresses().city(city).path("postgres").asText());
        try (Database database = new Database(settings, "bench", 1, PATIENCE)) {
            PostgresLog log = new PostgresLog(database);
            Set<String> logged = new HashSet<>();
            log.follow(
                    HOME,
                    Position.START,
                    Long.MAX_VALUE,
                    batch -> log.batchReader()
                            .events(batch)
                            .forEach(event ->
                                    Run.require(logged.add(event.command()), event.command() + " is in the log once")));
            return logged.containsAll(acknowledged);
        }
    }

    private record Trial(Product product, Payers payers, Path scratch) {
        void cause(Fault fault) throws IOException, InterruptedException {
            switch (fault) {
                case MOVE_AND_BACK -> moveAndBack(1);
                case MOVE_AND_BACK_TEN_TIMES -> moveAndBack(10);
                case CUT_LINK -> {
                    twinbook("sandbox", "cut", HOME, BACKUP);
                    // Either may win on a machine that is busy enough.
                    Run.require(
                            Waiting.until(PATIENCE, () -> shows(HOME, "solo") || shows(BACKUP, "solo")),
                            "one city goes on");
                    payers.awaitPayments();
                    twinbook("sandbox", "heal", HOME, BACKUP);
                }
                case PAUSE_WRITER -> {
                    String writer =
                            product.addresses().city(HOME).at("/pids/nodes/0").asText();
                    shell("kill", "-STOP", writer);
                    try {
                        awaitWriter(BACKUP, "paired");
                    } finally {
                        shell("kill", "-CONT", writer);
                    }
                }
                case KILL_NODE -> {
                    twinbook("sandbox", "kill", HOME, "nodes");
                    awaitWriter(BACKUP, "paired");
                    twinbook("sandbox", "start", HOME, "nodes");
                }
                case KILL_HOME -> {
                    kill(HOME, BACKUP);
                    twinbook("sandbox", "start", HOME);
                }
                case KILL_BACKUP -> {
                    kill(BACKUP, HOME);
                    twinbook("sandbox", "start", BACKUP);
                }
                case KILL_WITNESS -> {
                    twinbook("sandbox", "kill", "witness");
                    moveAndBack(1);
                    twinbook("sandbox", "start", "witness");
                }
                case PROMOTE_STANDBY -> goBackInTime(true);
                case RESTORE_OLD_COPY -> goBackInTime(false);
            }
        }

        private void kill(String city, String survivor) {
            twinbook("sandbox", "kill", city);
            awaitWriter(survivor, "solo");
        }

        private void moveAndBack(int times) {
            long repeatedBefore = payers.repeated.get();
            for (int i = 0; i < times; i++) {
                for (String city : List.of(BACKUP, HOME)) {
                    twinbook("failover", "--set", HOME, "--to", city);
                    awaitWriter(city, "paired");
                }
            }
            Run.require(payers.repeated.get() == repeatedBefore, "no payment fails in a planned move");
        }

        /** Gives the home city the database that it had before some acknowledged payments. */
        private void goBackInTime(boolean promote) throws IOException, InterruptedException {
            Path live = product.folder.resolve("cities").resolve(HOME).resolve("postgres");
            Path old = Files.createTempDirectory(scratch, "old").resolve("postgres");
            twinbook("sandbox", "stop", HOME, "postgres");
            shell("cp", "-a", live.toString(), old.toString());
            awaitWriter(BACKUP, "solo");
            twinbook("sandbox", "start", HOME, "postgres");
            awaitWriter(HOME, "paired");

            twinbook("sandbox", "kill", HOME, "postgres");
            if (promote) {
                Files.createFile(old.resolve("data/standby.signal"));
                try (Postgres standby = new Postgres(old)) {
                    standby.start();
                    standby.promote();
                }
            }
            Files.move(live.resolve("data"), old.resolve("lost"));
            Files.move(old.resolve("data"), live.resolve("data"));
            twinbook("sandbox", "start", HOME, "postgres");
        }

        void awaitWriter(String city, String mode) {
            Run.require(Waiting.until(PATIENCE, () -> shows(city, mode)), city + " writes " + mode);
            payers.awaitPayments();
        }

        private boolean shows(String city, String mode) {
            try {
                return product.api(city)
                        .get("/v1/status")
                        .body()
                        .path("sets")
                        .valueStream()
                        .anyMatch(set -> set.path("set").asText().equals(HOME)
                                && set.at("/writer/city").asText().equals(city)
                                && set.path("mode").asText().equals(mode));
            } catch (Failure unreachable) {
                return false;
            }
        }

        /** In this process, since starting another would take the cities' CPU. */
        void twinbook(String... words) {
            StringWriter output = new StringWriter();
            String[] arguments = Stream.concat(Stream.of(words), Stream.of("--dir=" + product.folder))
                    .toArray(String[]::new);
            int exitCode = Main.run(new PrintWriter(output), new PrintWriter(output), arguments);
            Run.require(exitCode == 0, "twinbook " + String.join(" ", words) + " succeeds: " + output);
        }

        private static void shell(String... command) throws IOException, InterruptedException {
            Run.require(new ProcessBuilder(command).inheritIO().start().waitFor() == 0, command[0] + " succeeds");
        }
    }
}
