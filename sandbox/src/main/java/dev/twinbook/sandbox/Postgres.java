package dev.twinbook.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.util.PasswordUtil;

/** A PostgreSQL server with its default durability, ready for logical decoding. */
public final class Postgres implements Server {
    private static final String NAME = "twinbook";
    private static final String TEMPLATE = "twinbook_template";
    private static final String DUPLICATE_DATABASE = "42P04";
    private static final int SALT_BYTES = 16;
    private static final int START_TRIES = 40;
    private static final List<String> LOOPBACK_ONLY =
            List.of("listen_addresses=" + Ports.LOOPBACK, "unix_socket_directories=");
    private static final List<String> SETTINGS = List.of(
            "wal_level=logical",
            "max_slot_wal_keep_size=4GB",
            "max_wal_size=4GB",
            "max_replication_slots=64",
            "max_wal_senders=64",
            "max_connections=300",
            "shared_buffers=768MB",
            // Keeps shared memory in the data folder, where a kill -9 leaks nothing.
            "dynamic_shared_memory_type=mmap");

    private final ServerFolder folder;
    private final Installation installation;
    private final ManagedProcess server;
    private final int port;
    private final List<String> settings;
    private final String password;
    private boolean quickLogins;

    public Postgres(Path folder) {
        this(folder, Ports.ANY);
    }

    public Postgres(Path folder, int defaultPort) {
        this(folder, defaultPort, SETTINGS, Installation.LOCAL);
    }

    Postgres(Path folder, Installation installation) {
        this(folder, Ports.ANY, SETTINGS, installation);
    }

    /** One with PostgreSQL's own settings, to measure against. */
    public static Postgres untuned(Path folder) {
        return new Postgres(folder, Ports.ANY, List.of(), Installation.LOCAL);
    }

    /** One that takes little memory, and whose logins are quick. It can still start with a replication slot that an earlier run has left. */
    public static Postgres small(Path folder, int defaultPort) {
        List<String> settings = Stream.concat(SETTINGS.stream(), Stream.of("shared_buffers=16MB"))
                .toList();
        Postgres small = new Postgres(folder, defaultPort, settings, Installation.LOCAL);
        small.quickLogins = true;
        return small;
    }

    /** One of PostgreSQL's client programs, such as pgbench. */
    public static Path program(String name) {
        return InstalledPrograms.postgresFolder("none").resolve(name);
    }

    private Postgres(Path folder, int defaultPort, List<String> settings, Installation installation) {
        this.installation = installation;
        this.settings = settings;
        this.folder = new ServerFolder(folder);
        this.server = installation.postgres(this.folder, "postgres");
        this.port = this.folder.port("postgres", defaultPort);
        this.password = this.folder.secret("password");
    }

    /** The database {@code twinbook}, which is always there. */
    public DatabaseAddress database() {
        return named(NAME);
    }

    @Override
    public synchronized void start() {
        if (server.isRunning()) {
            return;
        }
        if (!Files.exists(folder.resolve("data"))) {
            initialise();
        }
        for (int tries = 1; ; tries++) {
            try {
                launch();
                break;
            } catch (SandboxException e) {
                // It refuses to start while sessions of a killed server are still ending.
                if (tries == START_TRIES || !String.valueOf(e.getMessage()).contains("still in use")) {
                    throw e;
                }
            }
        }
        if (!Files.exists(folder.resolve("data/standby.signal"))) {
            create(NAME);
        }
        if (quickLogins) {
            hashPasswordOnce();
        }
    }

    /** SCRAM's 4,096 rounds are most of the work of a node's start. They protect a guessable password, and this one is random. */
    private void hashPasswordOnce() {
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        String hash = PasswordUtil.encodeScramSha256(password.toCharArray(), 1, salt);
        administer("cannot set the password", "ALTER ROLE " + NAME + " PASSWORD '" + hash + "'");
    }

    /** Makes an empty database, for the caller to fill and to give to {@link #recreateFrom}. */
    public DatabaseAddress newTemplate() {
        replace(TEMPLATE, "template1");
        return named(TEMPLATE);
    }

    /** Replaces the database {@code twinbook} by a copy of another, and ends its sessions. */
    public void recreateFrom(DatabaseAddress template) {
        replace(NAME, template.name());
    }

    private void replace(String database, String template) {
        administer(
                "cannot make the database " + database,
                "DROP DATABASE IF EXISTS " + database + " WITH (FORCE)",
                "CREATE DATABASE " + database + " TEMPLATE " + template);
    }

    /** Makes a primary of a server that was started as a standby. */
    public void promote() {
        administer("cannot promote the standby", "SELECT pg_promote()");
    }

    private void administer(String failure, String... statements) {
        try (Connection connection = named("postgres").connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new SandboxException(failure, e);
        }
    }

    @Override
    public void kill() {
        server.kill();
    }

    @Override
    public void stop() {
        server.stop("INT");
    }

    @Override
    public List<Long> pids() {
        return server.pids();
    }

    private void initialise() {
        ManagedProcess initdb = installation.postgres(folder, "initdb");
        folder.delete("data.new");
        Path draft = folder.resolve("data.new");
        initdb.run(command(
                "initdb",
                List.of(
                        "--pgdata=" + draft,
                        "--username=" + NAME,
                        "--pwfile=" + folder.resolve("password"),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C")));
        try {
            Files.move(draft, folder.resolve("data"));
        } catch (IOException e) {
            throw new SandboxException("cannot rename " + draft, e);
        }
    }

    private void launch() {
        // The id in it may be another program's by now. PostgreSQL still finds old sessions by their shared memory.
        folder.delete("data/postmaster.pid");
        List<String> arguments =
                new ArrayList<>(List.of("-D", folder.resolve("data").toString(), "--port=" + port));
        LOOPBACK_ONLY.forEach(setting -> arguments.add("--" + setting));
        settings.forEach(setting -> arguments.add("--" + setting));
        server.start(command("postgres", arguments));
        server.awaitReady(this::answers);
    }

    private List<String> command(String program, List<String> arguments) {
        List<String> command = new ArrayList<>(installation.postgresCommand(folder, program));
        command.addAll(arguments);
        return command;
    }

    private boolean answers() {
        try (Connection connection = named("postgres").connect()) {
            return !connection.isClosed();
        } catch (SQLException notYet) {
            return false;
        }
    }

    /** @return false if the database exists */
    boolean create(String database) {
        try (Connection connection = named("postgres").connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + database);
            return true;
        } catch (SQLException e) {
            if (DUPLICATE_DATABASE.equals(e.getSQLState())) {
                return false;
            }
            throw new SandboxException("cannot create the database " + database, e);
        }
    }

    DatabaseAddress named(String database) {
        return new DatabaseAddress(Ports.LOOPBACK, port, database, NAME, password);
    }
}
