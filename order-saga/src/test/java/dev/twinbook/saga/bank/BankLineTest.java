package dev.twinbook.saga.bank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.twinbook.saga.calls.OutgoingHttp;
import dev.twinbook.sandbox.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BankLineTest {
    private static final String SECRET = "the secret of the channel";
    private static final String PENDING = "{\"status\":\"pending\"}";

    @Test
    void anAnswerMayHave64KiB() throws IOException {
        assertThat(answerOf(64 << 10).status()).isEqualTo("pending");
        assertThatThrownBy(() -> answerOf((64 << 10) + 1)).hasMessageContaining("the answer is over");
    }

    @Test
    void onlyFailuresAmongManyRecentAnswersAreKeptFromTheBreaker() {
        StrayFailures strays = new StrayFailures();
        assertThat(strays.excuses(0)).isFalse();
        IntStream.range(0, 1_000).forEach(strays::answered);
        assertThat(IntStream.range(1_000, 1_100).filter(strays::excuses).count())
                .isEqualTo(20);
        IntStream.range(2_000, 3_000).forEach(strays::answered);
        assertThat(strays.excuses(Duration.ofSeconds(1).toNanos())).isFalse();
    }

    private static BankAnswer answerOf(int bytes) throws IOException {
        BankSigner signer = new BankSigner(SECRET);
        byte[] body = (PENDING + " ".repeat(bytes - PENDING.length())).getBytes(UTF_8);
        HttpServer bank = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        bank.createContext("/", call -> {
            try (call) {
                call.getResponseHeaders().add(Channels.SIGNATURE_HEADER, signer.sign("answer", body, Instant.now()));
                call.sendResponseHeaders(200, body.length);
                call.getResponseBody().write(body);
            }
        });
        bank.start();
        try (OutgoingHttp http = new OutgoingHttp(JavaNetworkSettings.clientOptions())) {
            URI url = URI.create(
                    "http://" + Ports.LOOPBACK + ":" + bank.getAddress().getPort());
            ChannelSpec channel = new ChannelSpec("card", List.of(url), SECRET, Duration.ofMinutes(1), 1);
            return new BankLine(channel, url, signer, http)
                    .call("status", Map.of(), answer -> answer)
                    .join();
        } finally {
            bank.stop(0);
        }
    }
}
