package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.Secret;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.gateway.access.Pem;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Kafka client's handshakes with a port that demands a client certificate. */
class KafkaTlsTest {
    @TempDir
    Path folder;

    private ServerFolder current;
    private SSLServerSocket port;

    @BeforeEach
    void listen() throws IOException {
        current = certified("current");
        port = (SSLServerSocket) Pem.context(tls(current).identity(), current.resolve("ca.pem"))
                .getServerSocketFactory()
                .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        port.setNeedClientAuth(true);
        port.setSoTimeout(60_000);
    }

    @AfterEach
    void close() throws IOException {
        port.close();
    }

    @Test
    void aRunningClientTakesRenewedFiles() {
        ServerFolder live = certified("live");
        try (Admin unused = client("127.0.0.1", live, Map.of())) {
            assertThatThrownBy(this::handshake).isInstanceOf(IOException.class);
            List.of("own.pem", "own.key", "ca.pem")
                    .forEach(file -> live.write(file, current.read(file).orElseThrow()));
            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(this::handshake);
        }
    }

    @Test
    void theBrokersNameIsChecked() {
        try (Admin unused = client("localhost", current, Map.of())) {
            assertThatThrownBy(this::handshake).isInstanceOf(IOException.class);
        }
    }

    @Test
    void otherSettingsOfTlsStillCount() throws IOException {
        Map<String, Secret> settings = Map.of(
                "ssl.enabled.protocols", new Secret("TLSv1.2"),
                "ssl.endpoint.identification.algorithm", new Secret(""));
        try (Admin unused = client("localhost", current, settings)) {
            assertThat(handshake()).isEqualTo("TLSv1.2");
        }
        assertThatThrownBy(() -> client("localhost", current, Map.of("ssl.keystore.location", new Secret("a.jks"))))
                .hasMessageContaining("beside tls");
    }

    /** @return the protocol */
    private String handshake() throws IOException {
        try (SSLSocket socket = (SSLSocket) port.accept()) {
            socket.startHandshake();
            return socket.getSession().getProtocol();
        }
    }

    private Admin client(String host, ServerFolder files, Map<String, Secret> settings) {
        KafkaConfig kafka = new KafkaConfig(
                host + ":" + port.getLocalPort(),
                null,
                null,
                tls(files),
                settings,
                null,
                Topics.MAX_MESSAGE_BYTES,
                null);
        return Admin.create(Map.<String, Object>copyOf(kafka.clientProperties()));
    }

    private ServerFolder certified(String name) {
        ServerFolder files = new ServerFolder(folder.resolve(name));
        Certificates.makeIn(files, Certificates.EC);
        return files;
    }

    private static TlsConfig tls(ServerFolder files) {
        return new TlsConfig(files.resolve("own.pem"), files.resolve("own.key"), files.resolve("ca.pem"));
    }
}
