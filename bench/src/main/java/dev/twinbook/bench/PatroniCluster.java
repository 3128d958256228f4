package dev.twinbook.bench;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.UnprivilegedUser;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** etcd, and two PostgreSQL servers under Patroni, of which the standby is synchronous. */
final class PatroniCluster implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private static final String SETTINGS = """
            scope: books
            name: %1$s
            etcd3: {host: "127.0.0.1:%2$s"}
            restapi: {listen: "127.0.0.1:%3$s", connect_address: "127.0.0.1:%3$s"}
            watchdog: {mode: "off"}
            bootstrap:
              dcs:
                ttl: 20
                loop_wait: 2
                retry_timeout: 8
                synchronous_mode: true
                ignore_slots: [{type: logical, plugin: pgoutput, database: twinbook}]
                postgresql:
                  use_pg_rewind: true
                  parameters:
                    wal_level: logical
                    max_slot_wal_keep_size: 4GB
                    max_connections: 250
                    client_connection_check_interval: 5s
              initdb: [{encoding: UTF8}, {locale: C}]
            postgresql:
              listen: "127.0.0.1:%4$s"
              connect_address: "127.0.0.1:%4$s"
              data_dir: "%5$s/data"
              pgpass: "%5$s/pgpass"
              bin_dir: "%6$s"
              basebackup: {checkpoint: fast}
              parameters: {unix_socket_directories: "", dynamic_shared_memory_type: mmap}
              pg_hba: [host all all 127.0.0.1/32 scram-sha-256, host replication all 127.0.0.1/32 scram-sha-256]
              authentication:
                superuser: {username: postgres, password: "%7$s"}
                replication: {username: replicator, password: "%7$s"}
            """;

    /** One machine: a Patroni and its PostgreSQL. */
    final class Member {
        final String name;
        final int port = Ports.free();

        private final ServerFolder folder;
        private final ChildProcess patroni;

        private Member(ServerFolder parent, String name) {
            this.name = name;
            folder = new ServerFolder(parent.resolve(name));
            folder.write("password", password);
            folder.write(
                    "patroni.yaml",
                    SETTINGS.formatted(
                            name,
                            etcdPort,
                            Ports.free(),
                            port,
                            folder.path(),
                            Postgres.program("postgres").getParent(),
                            password));
            patroni = new ChildProcess(folder, "patroni");
        }

        void start() {
            List<String> command = new ArrayList<>(UnprivilegedUser.prefix(folder));
            command.addAll(List.of("patroni", folder.resolve("patroni.yaml").toString()));
            patroni.start(command);
        }

        /** As the loss of the machine would. Patroni detaches its PostgreSQL, which is therefore no child of it. */
        void kill() {
            List<ProcessHandle> postgres = folder
                    .read("data/postmaster.pid")
                    .flatMap(lines -> ProcessHandle.of(Long.parseLong(lines.split("\n", 2)[0])))
                    .filter(server -> server.info()
                            .commandLine()
                            .orElse("")
                            .contains(folder.path().toString()))
                    .stream()
                    .flatMap(server -> Stream.concat(Stream.of(server), server.descendants()))
                    .toList();
            patroni.kill();
            postgres.forEach(ProcessHandle::destroyForcibly);
        }

        /** As the superuser. */
        Connection connect() throws SQLException {
            return new DatabaseAddress(Ports.LOOPBACK, port, "postgres", "postgres", password).connect();
        }

        /** Returns once a query gives a number above zero. */
        void await(String what, String query) {
            BenchRun.require(Waiting.until(TIMEOUT, () -> holds(query)), name + " " + what);
        }

        private boolean holds(String query) {
            try (Connection connection = connect()) {
                return BenchSandbox.number(connection, query) > 0;
            } catch (SQLException notUpYet) {
                return false;
            }
        }
    }

    final String password;
    final Member first;
    final Member second;

    private final int etcdPort = Ports.free();
    private final ServerFolder folder;
    private final ChildProcess etcd;

    PatroniCluster(ServerFolder folder) {
        this.folder = folder;
        password = folder.secret("password");
        etcd = new ChildProcess(folder, "etcd");
        first = new Member(folder, "db1");
        second = new Member(folder, "db2");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Makes the database {@code twinbook}, and its owner {@code books}, who is no superuser. */
    void start() throws SQLException {
        String clients = "http://127.0.0.1:" + etcdPort;
        String peers = "http://127.0.0.1:" + Ports.free();
        etcd.start(List.of(
                "etcd",
                "--data-dir=" + folder.resolve("etcd"),
                "--listen-client-urls=" + clients,
                "--advertise-client-urls=" + clients,
                "--listen-peer-urls=" + peers,
                "--initial-advertise-peer-urls=" + peers,
                "--initial-cluster=default=" + peers));
        first.start();
        first.await("is set up", "select count(*) from pg_roles where rolname = 'replicator'");
        try (Connection sql = first.connect()) {
            Database.execute(sql, "create role books login replication password '" + password + "'");
            Database.execute(sql, "create database twinbook owner books");
        }
        second.start();
    }

    String url() {
        return "postgresql://127.0.0.1:%s,127.0.0.1:%s/twinbook".formatted(first.port, second.port);
    }

    /** Patroni promotes only the standby that it has recorded as synchronous, which it does a moment after it is. */
    void awaitSynchronousStandbyOf(Member primary) {
        primary.await(
                "has a synchronous standby", "select count(*) from pg_stat_replication where sync_state = 'sync'");
        BenchRun.require(
                Waiting.until(TIMEOUT, () -> {
                    patronictl("list");
                    return folder.read("patronictl.log").orElse("").contains("Sync Standby");
                }),
                "Patroni knows its synchronous standby");
    }

    void switchOver(Member from, Member to) {
        patronictl("switchover", "--leader", from.name, "--candidate", to.name, "--force");
    }

    private void patronictl(String... words) {
        folder.delete("patronictl.log");
        List<String> command = new ArrayList<>(
                List.of("patronictl", "-c", first.folder.resolve("patroni.yaml").toString()));
        command.addAll(List.of(words));
        new ChildProcess(folder, "patronictl").run(command);
    }

    @Override
    public void close() {
        first.kill();
        second.kill();
        etcd.kill();
    }
}
