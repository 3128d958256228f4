package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.Secret;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.InstalledPrograms;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/** PostgreSQL, Kafka and Redis that take only TLS with a client certificate, and logins that are not their owners'. */
final class SecuredServers implements AutoCloseable {
    static final String PASSWORD = "a-password-of-the-test";

    final ServerFolder folder = ServerFolder.temporary("twinbook-tls-");
    final int sentinelPort = Ports.free();
    final Postgres postgres = new Postgres(folder.resolve("postgres"));
    final Kafka kafka;
    private final List<ChildProcess> children = new ArrayList<>();

    SecuredServers() {
        // The sandbox's PostgreSQL may run as another user, who must get through to its own folder.
        assertThat(folder.path().toFile().setExecutable(true, false)).isTrue();
        Certificates.makeIn(folder, Certificates.RSA);
        kafka = new Kafka(
                folder.resolve("kafka"),
                Ports.ANY,
                Map.of(
                        "listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:SASL_PLAINTEXT",
                        "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512",
                        "listener.name.controller.sasl.enabled.mechanisms", "PLAIN",
                        "listener.name.client.scram-sha-512.sasl.jaas.config",
                                "org.apache.kafka.common.security.scram.ScramLoginModule required;",
                        "listener.name.client.ssl.client.auth", "required",
                        "ssl.keystore.type", "PEM",
                        "ssl.keystore.key", text("own.key"),
                        "ssl.keystore.certificate.chain", text("own.pem"),
                        "ssl.truststore.type", "PEM",
                        "ssl.truststore.certificates", text("ca.pem")));
    }

    void start() throws Exception {
        CompletableFuture<Void> broker = CompletableFuture.runAsync(kafka::start);
        startPostgres();
        startRedis();
        broker.join();
        TlsConfig tls = new TlsConfig(folder.resolve("own.pem"), folder.resolve("own.key"), folder.resolve("ca.pem"));
        KafkaConfig owner = new KafkaConfig(
                kafka.bootstrap(),
                kafka.username(),
                new Secret(kafka.password()),
                tls,
                Map.of(),
                null,
                Topics.MAX_MESSAGE_BYTES,
                null);
        try (Admin admin = Admin.create(Map.<String, Object>copyOf(owner.clientProperties()))) {
            var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion("books", scram, PASSWORD)))
                    .all()
                    .get();
        }
    }

    ChildProcess child(String name) {
        ChildProcess child = new ChildProcess(folder, name);
        children.add(child);
        return child;
    }

    private String text(String file) {
        return folder.read(file).orElseThrow();
    }

    /** With the rights that the manual asks for, and no more. */
    private void startPostgres() throws Exception {
        postgres.start();
        Path data = folder.resolve("postgres/data");
        for (String file : List.of("own.pem", "own.key", "ca.pem")) {
            Files.setOwner(Files.copy(folder.resolve(file), data.resolve(file)), Files.getOwner(data));
        }
        try (Connection owner = postgres.database().connect();
                Statement sql = owner.createStatement()) {
            sql.execute("create role books login replication password '" + PASSWORD + "'");
            sql.execute("create role witness login password '" + PASSWORD + "'");
            sql.execute("create database east owner books");
            sql.execute("create database west owner books");
            sql.execute("create database witness owner witness");
        }
        postgres.stop();
        Files.writeString(
                data.resolve("postgresql.auto.conf"),
                "ssl=on\nssl_cert_file='own.pem'\nssl_key_file='own.key'\nssl_ca_file='ca.pem'\n");
        Files.writeString(data.resolve("pg_hba.conf"), """
                host all twinbook 127.0.0.1/32 scram-sha-256
                hostssl all all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca
                """);
        postgres.start();
    }

    private void startRedis() {
        int port = Ports.free();
        redis("redis", port, """
                save ""
                user default off
                user books on >%s ~* &* +@all
                """.formatted(PASSWORD));
        redis("sentinel", sentinelPort, """
                requirepass %1$s-of-sentinels
                sentinel monitor twinbook 127.0.0.1 %2$s 1
                sentinel auth-user twinbook books
                sentinel auth-pass twinbook %1$s
                """.formatted(PASSWORD, port), "--sentinel");
    }

    private void redis(String name, int port, String settings, String... options) {
        Path file = folder.write(name + ".conf", """
                bind 127.0.0.1
                port 0
                tls-port %s
                dir "%s"
                tls-cert-file own.pem
                tls-key-file own.key
                tls-ca-cert-file ca.pem
                tls-replication yes
                """.formatted(port, folder.path()) + settings);
        ChildProcess server = child(name);
        server.start(Stream.concat(
                        Stream.of(InstalledPrograms.redisServer().toString(), file.toString()), Stream.of(options))
                .toList());
        server.awaitReady(() -> folder.read(name + ".log").orElse("").matches("(?s).*(Ready to accept|\\+monitor).*"));
    }

    @Override
    public void close() {
        children.forEach(ChildProcess::kill);
        kafka.kill();
        postgres.kill();
        folder.deleteAll();
    }
}
