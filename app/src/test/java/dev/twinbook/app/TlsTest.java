package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.api.StatusApi;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.http.PortSettings;
import dev.twinbook.gateway.rpc.RpcClient;
import dev.twinbook.gateway.rpc.RpcCredentials;
import dev.twinbook.gateway.rpc.RpcServer;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.runtime.tls.Renewable;
import dev.twinbook.saga.notify.IpRange;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** A node's own ports under TLS. {@link TlsDeploymentTest} has the servers. */
class TlsTest {
    private static final ServerFolder FOLDER = ServerFolder.temporary("twinbook-tls-");
    private static final TlsConfig TLS =
            new TlsConfig(FOLDER.resolve("own.pem"), FOLDER.resolve("own.key"), FOLDER.resolve("ca.pem"));
    private static final String TOKEN = "the-token-of-the-test";
    private static final List<IpRange> ELSEWHERE = List.of(IpRange.parse("192.0.2.0/24"));

    private final int port = Ports.free();

    @BeforeAll
    static void certify() {
        Certificates.makeIn(FOLDER, Certificates.EC);
    }

    @AfterAll
    static void tidy() {
        FOLDER.deleteAll();
    }

    @Test
    void theCommandLineTrustsOnlyTheGivenAuthority() {
        String config = config("tls: {certificate: own.pem, key: own.key, ca: ca.pem}", "127.0.0.1");
        try (HttpPort unused = listen(Allowlist.ANYONE)) {
            assertThat(run("status", config, "--json").succeeded().out()).contains("secure");
            assertThat(run("status", config, "--ca=" + FOLDER.resolve("stranger.pem"))
                            .err())
                    .contains("PKIX");
            assertThat(run("status", config("", "127.0.0.1")).exitCode()).isEqualTo(Failure.UNREACHABLE);
        }
    }

    @Test
    void aPortRefusesAnAddressThatIsNotListed() {
        try (HttpPort unused = listen(new Allowlist(ELSEWHERE, List.of()))) {
            assertThat(run("status", config("tls: {certificate: own.pem, key: own.key, ca: ca.pem}", "127.0.0.1"))
                            .err())
                    .contains("allowlist");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1    | ca.pem       | 127.0.0.1 | does not know the Set
            another-name | ca.pem       | 127.0.0.1 | another-name
            127.0.0.1    | stranger.pem | 127.0.0.1 | PKIX
            127.0.0.1    | ca.pem       | 192.0.2.1 | 'Broken pipe|reset|terminated|closed'
            """)
    void aLaneNeedsTheRightHostAuthorityAndAddress(String host, String authority, String allowed, String outcome)
            throws Exception {
        var address = new InetSocketAddress(InetAddress.getByAddress(host, new byte[] {127, 0, 0, 1}), port);
        Allowlist allowlist = new Allowlist(List.of(IpRange.parse(allowed)), List.of());
        RpcCredentials trusting =
                new RpcCredentials(TOKEN, null, new TlsConfig(null, null, FOLDER.resolve(authority)).trust());
        try (LocalWriters none = new LocalWriters(set -> null);
                RpcServer unused =
                        new RpcServer(address, new RpcCredentials(TOKEN, TLS.identity(), null), allowlist, none);
                RpcClient client = new RpcClient("the other", () -> address, trusting)) {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThatThrownBy(() -> client.read("far", StateTable.ACCOUNTS, "a@far")
                                    .join())
                            .hasMessageFindingMatch(outcome));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                             | 0.0.0.0   | needs tls in the configuration
            access: {without_tls: true}                    | 0.0.0.0   | cannot reach PostgreSQL
            tls: {certificate: own.pem, key: own.key}      | 0.0.0.0   | cannot reach PostgreSQL
            tls: {certificate: own.pem, key: stranger.key} | 127.0.0.1 | is not the key of
            tls: {certificate: own.pem, key: own.pem}      | 127.0.0.1 | private key in PEM
            tls: {certificate: own.key, key: own.key}      | 127.0.0.1 | holds no certificate
            tls: {certificate: own.pem, key: lost.key}     | 127.0.0.1 | there is no such file
            access: {admin: []}                            | 127.0.0.1 | access.admin must list an address
            tls: {ca: ca.pem}                              | 127.0.0.1 | must have a certificate
            """)
    void aNodeChecksItsTlsBeforeItsServers(String settings, String host, String explanation) {
        assertThat(run("serve", config(settings, host)).err())
                .contains(explanation)
                .doesNotContain("PRIVATE");
    }

    @Test
    void aPortAndALaneTakeARenewedCertificateOnlyOnceItIsWhole() throws Exception {
        ServerFolder renewed = new ServerFolder(FOLDER.resolve("renewed"));
        Certificates.makeIn(renewed, Certificates.EC);
        ServerFolder live = new ServerFolder(FOLDER.resolve("live"));
        List.of("own.pem", "own.key", "ca.pem").forEach(file -> copy(FOLDER, live, file));
        TlsConfig tls = new TlsConfig(live.resolve("own.pem"), live.resolve("own.key"), live.resolve("ca.pem"));
        var lane = new InetSocketAddress(
                InetAddress.getByAddress(Ports.LOOPBACK, new byte[] {127, 0, 0, 1}), Ports.free());
        RpcCredentials credentials = new RpcCredentials(TOKEN, tls.identity(), tls.trust());
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        ((Logger) LoggerFactory.getLogger(Renewable.class)).addAppender(log);
        try (HttpPort unused = listen(Allowlist.ANYONE, tls);
                LocalWriters none = new LocalWriters(set -> null);
                RpcServer unusedLane = new RpcServer(lane, credentials, Allowlist.ANYONE, none)) {
            String certificate = renewed.read("own.pem").orElseThrow();
            Map.of(certificate, "is not the key of", certificate + "\n" + certificate.substring(0, 200), "ends within")
                    .forEach((text, reason) -> {
                        live.write("own.pem", text);
                        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                            handshake(port, FOLDER);
                            assertThat(List.copyOf(log.list).toString()).contains("stays in use", reason);
                        });
                        assertThatCode(() -> handshake(port, FOLDER)).doesNotThrowAnyException();
                    });

            List.of("own.pem", "own.key", "ca.pem").forEach(file -> copy(renewed, live, file));

            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> handshake(port, renewed));
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .untilAsserted(() -> handshake(lane.getPort(), renewed));
            try (RpcClient client = new RpcClient("the other", () -> lane, credentials)) {
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThatThrownBy(() -> client.read("far", StateTable.ACCOUNTS, "a@far")
                                        .join())
                                .hasMessageContaining("does not know the Set"));
            }
        }
    }

    private static void copy(ServerFolder from, ServerFolder to, String file) {
        to.write(file, from.read(file).orElseThrow());
    }

    /** As a client that trusts only this folder's authority. */
    private static void handshake(int port, ServerFolder trusted) throws IOException {
        SSLSocketFactory sockets = new TlsConfig(null, null, trusted.resolve("ca.pem")).sockets();
        try (SSLSocket socket = (SSLSocket) sockets.createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.startHandshake();
        }
    }

    private HttpPort listen(Allowlist allowlist) {
        return listen(allowlist, TLS);
    }

    private HttpPort listen(Allowlist allowlist, TlsConfig tls) {
        Tokens tokens = hash ->
                Optional.ofNullable(Map.of(Tokens.hash(TOKEN), new Identity("owner", Set.of(Scope.ADMIN), List.of()))
                        .get(hash));
        return HttpPort.admin(
                new PortSettings("127.0.0.1", port, tls.identity(), allowlist, Allowlist.ANYONE, tokens),
                List.of(new StatusApi(() -> Map.of("city", "secure"))),
                new SimpleMeterRegistry());
    }

    /** Of a node whose servers are not there. */
    private String config(String settings, String host) {
        return "--config=" + FOLDER.write("twinbook.yaml", """
                %1$s
                tokens: [{name: owner, secret: %2$s, scopes: [admin]}]
                cities:
                  east:
                    postgres: {url: "postgresql://127.0.0.1:%5$s/books", user: books}
                    kafka: {bootstrap: "127.0.0.1:%5$s"}
                    redis: {sentinels: ["127.0.0.1:%5$s"]}
                    nodes: [{http: "%3$s:%4$s", state: state}]
                """.formatted(settings, TOKEN, host, port, Ports.free()));
    }
}
