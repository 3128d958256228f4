package dev.twinbook.gateway.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.saga.notify.IpRange;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.schemas.event.Origin;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The test stands for a trusted proxy, and names the client in X-Forwarded-For. */
class AdminAllowlistTest {
    private static final String TOKEN = "the-token-of-the-test";
    private static final String OFFICE = "192.0.2.7";
    private static final String SHOP = "198.51.100.7";

    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void anAdminTokenOnlyReadsAndWritesFromOtherAddresses() throws Exception {
        Allowlist administrators = new Allowlist(List.of(IpRange.parse(OFFICE)), List.of(IpRange.parse("127.0.0.1")));
        AtomicReference<Scope> held = new AtomicReference<>(Scope.ADMIN);
        Tokens tokens = hash ->
                Optional.ofNullable(Map.of(Tokens.hash(TOKEN), new Identity("owner", Set.of(held.get()), List.of()))
                        .get(hash));
        Endpoint showsAdmin = call -> completedFuture(
                Answer.json(call.identity().caller("east", Origin.Via.HTTP).admin()));
        Api api = routes -> List.of(Scope.values()).forEach(scope -> routes.get("/" + scope, scope, showsAdmin));
        PortSettings entrance =
                new PortSettings("127.0.0.1", Ports.free(), null, Allowlist.ANYONE, administrators, tokens);

        try (HttpPort port = HttpPort.payments(entrance, List.of(api), new SimpleMeterRegistry())) {
            assertThat(get(port, Scope.ADMIN, OFFICE)).isEqualTo("200 true");
            assertThat(get(port, Scope.WRITE, OFFICE)).isEqualTo("200 true");
            assertThat(get(port, Scope.ADMIN, SHOP)).startsWith("403").contains("access.admin");
            assertThat(get(port, Scope.WRITE, SHOP)).isEqualTo("200 false");
            assertThat(get(port, Scope.READ, SHOP)).isEqualTo("200 false");
            assertThat(get(port, Scope.FINANCE, SHOP)).startsWith("403").contains("access.admin");

            held.set(Scope.FINANCE);
            assertThat(get(port, Scope.FINANCE, OFFICE)).isEqualTo("200 false");
            assertThat(get(port, Scope.FINANCE, SHOP)).startsWith("403").contains("access.admin");
            assertThat(get(port, Scope.WRITE, SHOP)).startsWith("403").contains("write scope");
            assertThat(get(port, Scope.READ, SHOP)).startsWith("403").contains("read scope");
        }
    }

    private String get(HttpPort port, Scope scope, String client) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port.port() + "/" + scope))
                        .header("Authorization", "Bearer " + TOKEN)
                        .header("X-Forwarded-For", client)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body().strip();
    }
}
