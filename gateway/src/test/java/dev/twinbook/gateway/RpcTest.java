package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.rpc.RpcClient;
import dev.twinbook.gateway.rpc.RpcCredentials;
import dev.twinbook.gateway.rpc.RpcServer;
import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class RpcTest {
    private static final String SECRET = "the secret of the nodes";
    private static final Caller SHOP = new Caller(new Origin("shop", "away", Origin.Via.HTTP), false, List.of("lane:"));

    private final TestNode node = TestNode.shared();
    private final RpcServer server =
            new RpcServer(loopback(0), new RpcCredentials(SECRET, null, null), Allowlist.ANYONE, node.writers);

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aForwardedDryRunOfABatchStoresNothing() {
        List<Command> batch = List.of(node.books
                .commandReader()
                .readFields(Map.of(
                        "id",
                        "lane:batch",
                        "type",
                        "batch",
                        "commands",
                        List.of(Map.of("type", "open_account", "account", "lane:member", "currency", "USD")))));
        try (RpcClient client = connected()) {
            assertThat(client.send(SHOP.inDryRun(), batch).join().get(0).status())
                    .isEqualTo(Status.ACCEPTED);
            assertThat(client.read("local", StateTable.ACCOUNTS, "lane:member@local")
                            .join())
                    .isEmpty();

            assertThat(client.send(SHOP, batch).join().get(0).duplicate()).isFalse();
            assertThat(client.read("local", StateTable.ACCOUNTS, "lane:member@local")
                            .join())
                    .isPresent();
        }
    }

    @Test
    void carriesCommandsAndReadsWithTheCallersRights() {
        try (RpcClient client = connected()) {
            List<Reply> replies =
                    client.send(SHOP, List.of(open("lane:one"), open("beside"))).join();

            assertThat(replies).extracting(Reply::reason).containsExactly(null, Reason.FORBIDDEN);
            assertThat(client.read("local", StateTable.ACCOUNTS, "lane:one@local")
                            .join())
                    .isPresent()
                    .isEqualTo(node.writers
                            .read("local", StateTable.ACCOUNTS, "lane:one@local")
                            .join());
            assertThat(client.read("local", StateTable.ACCOUNTS, "beside@local").join())
                    .isEmpty();
        }
    }

    @Test
    void takesNothingFromANodeWithAnotherSecret() {
        try (RpcClient client = clientWith("another secret altogether")) {
            eventually(() ->
                    String.valueOf(sendOne(client, "lane:stranger").message()).contains("node_secret is not the same"));
        }
        assertThat(node.writers
                        .read("local", StateTable.ACCOUNTS, "lane:stranger@local")
                        .join())
                .isEmpty();
    }

    @Test
    void boundsWhatIsUnderWayAndAnswersItAllWhenTheOtherNodeGoes() {
        Semaphore stuck = new Semaphore(0);
        Semaphore gate = new Semaphore(0);
        try (RpcClient client = connected()) {
            var unused = node.writers.of("local").query(state -> {
                stuck.release();
                gate.acquireUninterruptibly();
                return true;
            });
            stuck.acquireUninterruptibly();
            List<CompletableFuture<List<Reply>>> underWay = Stream.generate(
                            () -> client.send(SHOP, Collections.nCopies(10_000, open("lane:many"))))
                    .limit(5)
                    .toList();

            assertThat(sendOne(client, "lane:many").reason()).isEqualTo(Reason.OVERLOADED);

            server.close();
            assertThat(underWay).allMatch(answer -> answer.join().get(0).status() == Status.RETRY);
            assertThat(client.underWay()).isZero();
        } finally {
            gate.release();
        }
    }

    @Test
    void keepsTheOrderOfLargeAndSmallRequests() {
        try (RpcClient client = connected()) {
            List<CompletableFuture<List<Reply>>> answers = IntStream.range(0, 200)
                    .mapToObj(i ->
                            client.send(SHOP, Collections.nCopies(i % 50 == 0 ? 5_000 : 1, open("lane:ordered-" + i))))
                    .toList();

            assertThat(answers.stream().map(answer -> answer.join().get(0).seq()))
                    .doesNotContainNull()
                    .isSorted();
        }
    }

    /** One peer says nothing at all, and one greets as version 0.1.0 does. */
    @ParameterizedTest
    @CsvSource({"'', closed before it was set up", "'twinbook lane 1\n0123456789abcdef', finish the upgrade"})
    void aPeerThatIsSilentOrOfTheFirstVersionGivesRetry(String greeting, String message) throws IOException {
        try (ServerSocket peer = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                RpcClient client = new RpcClient(
                        "the other node",
                        () -> loopback(peer.getLocalPort()),
                        new RpcCredentials(SECRET, null, null))) {
            assertThat(sendOne(client, "lane:never").status()).isEqualTo(Status.RETRY);
            try (Socket connection = peer.accept()) {
                connection.getOutputStream().write(greeting.getBytes(UTF_8));

                assertThat(connection.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .startsWith("GET /twinbook/lane/2")
                        .endsWith("\r\n\r\n");
                eventually(() ->
                        String.valueOf(sendOne(client, "lane:never").message()).contains(message));
            }
        }
    }

    @Test
    void aClientOfTheFirstVersionIsTurnedDownBeforeItCanSend() throws IOException {
        try (Socket old = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            old.getOutputStream().write("twinbook lane 1\n0123456789abcdef".getBytes(UTF_8));

            assertThat(old.getInputStream().readAllBytes()).asString(UTF_8).contains("400 Bad Request");
        }
    }

    @Test
    void aConnectionThatNeverAsksForTheLaneIsClosed() throws IOException {
        try (Socket idle = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            idle.setSoTimeout(8_000);
            idle.getOutputStream().write("GET /twinbook/lane/3 HTTP/1.1\r\nHost: x\r\n\r\n".getBytes(UTF_8));

            assertThat(idle.getInputStream().readAllBytes()).asString(UTF_8).contains("404");
        }
    }

    private RpcClient connected() {
        RpcClient client = clientWith(SECRET);
        eventually(() -> sendOne(client, "lane:first").status() == Status.ACCEPTED);
        return client;
    }

    private RpcClient clientWith(String secret) {
        return new RpcClient("the other node", () -> loopback(server.port()), new RpcCredentials(secret, null, null));
    }

    private static Reply sendOne(RpcClient client, String account) {
        return client.send(SHOP, List.of(open(account))).join().get(0);
    }

    private static Command open(String name) {
        return new Command(
                "open-" + name,
                "local",
                Digest.OF_ID,
                null,
                null,
                new Accounts.OpenAccount(name + "@local", "USD", false));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
