package dev.twinbook.chaos;

import static dev.twinbook.chaos.DatabaseCopies.DATA;
import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;

import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The faults that give the home city files which lack acknowledged payments. */
final class DatabaseRollbacks {
    private final TwoCitySetup trial;
    private final ServerFolder city;
    private final ServerFolder old;

    DatabaseRollbacks(TwoCitySetup trial) throws IOException {
        this.trial = trial;
        Path sandbox = trial.product().folder;
        city = new ServerFolder(sandbox.resolve("cities").resolve(HOME));
        old = new ServerFolder(Files.createTempDirectory(sandbox, "old"));
    }

    void promoteStandby() throws IOException, InterruptedException {
        try (Postgres standby = DatabaseCopies.standby(trial, HOME, old)) {
            standby.start();
            trial.awaitCalm();
            standby.kill();
            trial.awaitCalm();
            trial.twinbook("sandbox", "kill", HOME, "postgres");
            standby.start();
            standby.promote();
        }
        putBackDatabase();
    }

    /** Without a pause, so that the old copy may be back before the other city has taken over. */
    void restoreDatabase() throws IOException, InterruptedException {
        DatabaseCopies.baseBackup(trial, HOME, old, List.of());
        trial.awaitCalm();
        trial.twinbook("sandbox", "kill", HOME, "postgres");
        putBackDatabase();
    }

    void restoreCity() throws IOException, InterruptedException {
        trial.twinbook("sandbox", "stop", HOME);
        TwoCitySetup.run(
                new ProcessBuilder("cp", "-a", city.path() + "/.", old.path().toString()));
        trial.twinbook("sandbox", "start", HOME);
        trial.awaitCalm();
        trial.twinbook("sandbox", "kill", HOME);
        city.deleteAll();
        Files.move(old.path(), city.path());
        trial.twinbook("sandbox", "start", HOME);
    }

    void emptyCity() throws IOException {
        trial.twinbook("sandbox", "kill", HOME);
        List.of(DATA, "kafka/data", "node-1/state").forEach(city::delete);
        try (Stream<Path> redis = Files.list(city.resolve("redis"))) {
            for (Path dump :
                    redis.filter(file -> file.toString().endsWith(".rdb")).toList()) {
                Files.delete(dump);
            }
        }
        trial.awaitAllIn(BACKUP, "solo");
        trial.twinbook("sandbox", "start", HOME);
    }

    private void putBackDatabase() throws IOException {
        city.delete(DATA);
        Files.move(old.resolve(DATA), city.resolve(DATA));
        trial.twinbook("sandbox", "start", HOME, "postgres");
    }
}
