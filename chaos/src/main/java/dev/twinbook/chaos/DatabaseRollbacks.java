package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;

import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.PostgresConfig;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The faults that give the home city files which lack acknowledged payments. */
final class DatabaseRollbacks {
    private static final String DATABASE = "postgres/data";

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
        baseBackup("--write-recovery-conf");
        Files.copy(city.resolve("postgres/password"), old.resolve("postgres/password"));
        try (Postgres standby = new Postgres(old.resolve("postgres"))) {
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
        baseBackup();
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
        List.of(DATABASE, "kafka/data", "node-1/state").forEach(city::delete);
        try (Stream<Path> redis = Files.list(city.resolve("redis"))) {
            for (Path dump :
                    redis.filter(file -> file.toString().endsWith(".rdb")).toList()) {
                Files.delete(dump);
            }
        }
        trial.awaitAllIn(BACKUP, "solo");
        trial.twinbook("sandbox", "start", HOME);
    }

    private void baseBackup(String... options) throws IOException, InterruptedException {
        PostgresConfig primary = ConfigFile.read(Sandbox.configIn(trial.product().folder))
                .city(HOME)
                .postgres();
        ProcessBuilder backup = new ProcessBuilder(
                Postgres.program("pg_basebackup").toString(),
                "--dbname=" + primary.url(),
                "--username=" + primary.user(),
                "--pgdata=" + old.resolve(DATABASE),
                "--checkpoint=fast");
        backup.command().addAll(List.of(options));
        backup.environment()
                .put("PGPASSWORD", Objects.requireNonNull(primary.password()).value());
        TwoCitySetup.run(backup);
    }

    private void putBackDatabase() throws IOException {
        city.delete(DATABASE);
        Files.move(old.resolve(DATABASE), city.resolve(DATABASE));
        trial.twinbook("sandbox", "start", HOME, "postgres");
    }
}
