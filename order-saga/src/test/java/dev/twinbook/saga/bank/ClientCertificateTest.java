package dev.twinbook.saga.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.saga.calls.OutgoingHttp;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The certificate that a bank asks Twinbook for. */
class ClientCertificateTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final Vertx vertx = Vertx.vertx();

    @TempDir
    Path folder;

    @AfterEach
    void tidy() {
        System.clearProperty("javax.net.ssl.keyStore");
        System.clearProperty("javax.net.ssl.keyStorePassword");
        vertx.close().await();
    }

    @Test
    void aRenewedKeyStoreIsUsedOnceItIsWhole() throws Exception {
        new ChildProcess(new ServerFolder(folder), "openssl").run(List.of("sh", "-ec", """
                cd "$0"
                for name in bank first second; do
                  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=$name \
                    -addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name.pem
                  openssl pkcs12 -export -in $name.pem -inkey $name.key -passout pass:secret -out $name.p12
                done
                cat first.pem second.pem >clients.pem
                """, folder.toString()));
        Path live = Files.copy(folder.resolve("first.p12"), folder.resolve("live.p12"));
        System.setProperty("javax.net.ssl.keyStore", live.toString());
        System.setProperty("javax.net.ssl.keyStorePassword", "secret");
        Supplier<HttpClientOptions> options = JavaNetworkSettings.clientOptions();
        URI bank = startBank();
        try (OutgoingHttp http = new OutgoingHttp(() -> options.get().setTrustOptions(trusting("bank.pem")))) {
            assertThat(nameSeenBy(bank, http)).isEqualTo("CN=first");

            Files.write(live, new byte[] {0x30});
            assertThatThrownBy(JavaNetworkSettings::clientOptions).hasMessageContaining("live.p12 cannot be read");
            await().during(Duration.ofMillis(1200))
                    .atMost(TIMEOUT)
                    .until(() -> nameSeenBy(bank, http).equals("CN=first"));

            Files.write(live, Files.readAllBytes(folder.resolve("second.p12")));
            await().atMost(TIMEOUT).until(() -> nameSeenBy(bank, http).equals("CN=second"));
        }
    }

    private URI startBank() {
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setClientAuth(ClientAuth.REQUIRED)
                .setTrustOptions(trusting("clients.pem"))
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(folder.resolve("bank.pem").toString())
                        .setKeyPath(folder.resolve("bank.key").toString()));
        int port = vertx.createHttpServer(options)
                .requestHandler(ClientCertificateTest::answerWithTheName)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        return URI.create("https://127.0.0.1:" + port);
    }

    private static void answerWithTheName(HttpServerRequest request) {
        try {
            request.response().end(request.sslSession().getPeerPrincipal().getName());
        } catch (SSLPeerUnverifiedException e) {
            request.response().end("nobody");
        }
    }

    private PemTrustOptions trusting(String file) {
        return new PemTrustOptions().addCertPath(folder.resolve(file).toString());
    }

    private static String nameSeenBy(URI bank, OutgoingHttp http) {
        return http.post(
                        OutgoingHttp.request(bank),
                        new byte[0],
                        TIMEOUT,
                        answer -> answer.body().map(Buffer::toString))
                .join();
    }
}
