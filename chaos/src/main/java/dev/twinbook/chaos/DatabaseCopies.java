package dev.twinbook.chaos;

import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.PostgresConfig;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Base backups of a city's running PostgreSQL, into a folder that is laid out as a city's. */
final class DatabaseCopies {
    static final String DATA = "postgres/data";
    private static final String PASSWORD = "postgres/password";

    private DatabaseCopies() {}

    /** It is not yet started. */
    static Postgres standby(TwoCitySetup trial, String city, ServerFolder into, String... options)
            throws IOException, InterruptedException {
        baseBackup(
                trial,
                city,
                into,
                Stream.concat(Stream.of("--write-recovery-conf"), Stream.of(options))
                        .toList());
        Files.copy(trial.product().folder.resolve("cities").resolve(city).resolve(PASSWORD), into.resolve(PASSWORD));
        return new Postgres(into.resolve("postgres"));
    }

    static void baseBackup(TwoCitySetup trial, String city, ServerFolder into, List<String> options)
            throws IOException, InterruptedException {
        PostgresConfig primary = ConfigFile.read(Sandbox.configIn(trial.product().folder))
                .city(city)
                .postgres();
        ProcessBuilder backup = new ProcessBuilder(
                Postgres.program("pg_basebackup").toString(),
                "--dbname=" + primary.url(),
                "--username=" + primary.user(),
                "--pgdata=" + into.resolve(DATA),
                "--checkpoint=fast");
        backup.command().addAll(options);
        backup.environment()
                .put("PGPASSWORD", Objects.requireNonNull(primary.password()).value());
        TwoCitySetup.run(backup);
    }
}
