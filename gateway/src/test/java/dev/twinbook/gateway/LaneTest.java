package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.lanes.Lane;
import dev.twinbook.gateway.lanes.LaneKeys;
import dev.twinbook.gateway.lanes.LaneServer;
import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LaneTest {
    private static final String SECRET = "the secret of the nodes";
    private static final Caller SHOP = new Caller(new Origin("shop", "away", Origin.Via.HTTP), false, List.of("lane:"));

    private final TestNode node = TestNode.shared();
    private final LaneServer server =
            new LaneServer(loopback(0), new LaneKeys(SECRET, null), Allowlist.ANYONE, node.writers);

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void carriesCommandsAndReadsWithTheCallersRights() {
        try (Lane lane = connected()) {
            List<Reply> replies =
                    lane.send(SHOP, List.of(open("lane:one"), open("beside"))).join();

            assertThat(replies).extracting(Reply::reason).containsExactly(null, Reason.FORBIDDEN);
            assertThat(lane.read("local", Table.ACCOUNTS, "lane:one@local").join())
                    .isPresent()
                    .isEqualTo(node.writers
                            .read("local", Table.ACCOUNTS, "lane:one@local")
                            .join());
            assertThat(lane.read("local", Table.ACCOUNTS, "beside@local").join())
                    .isEmpty();
        }
    }

    @Test
    void takesNothingFromANodeWithAnotherSecret() {
        try (Lane lane = laneWith("another secret altogether")) {
            eventually(() ->
                    String.valueOf(sendOne(lane, "lane:stranger").message()).contains("node_secret is not the same"));
        }
        assertThat(node.writers
                        .read("local", Table.ACCOUNTS, "lane:stranger@local")
                        .join())
                .isEmpty();
    }

    @Test
    void boundsWhatIsUnderWayAndAnswersItAllWhenTheOtherNodeGoes() {
        Semaphore stuck = new Semaphore(0);
        Semaphore gate = new Semaphore(0);
        try (Lane lane = connected()) {
            var unused = node.writers.of("local").query(state -> {
                stuck.release();
                gate.acquireUninterruptibly();
                return true;
            });
            stuck.acquireUninterruptibly();
            List<CompletableFuture<List<Reply>>> underWay = Stream.generate(
                            () -> lane.send(SHOP, Collections.nCopies(10_000, open("lane:many"))))
                    .limit(5)
                    .toList();

            assertThat(sendOne(lane, "lane:many").reason()).isEqualTo(Reason.OVERLOADED);

            server.close();
            assertThat(underWay).allMatch(answer -> answer.join().get(0).status() == Status.RETRY);
            assertThat(lane.underWay()).isZero();
        } finally {
            gate.release();
        }
    }

    private Lane connected() {
        Lane lane = laneWith(SECRET);
        eventually(() -> sendOne(lane, "lane:first").status() == Status.ACCEPTED);
        return lane;
    }

    private Lane laneWith(String secret) {
        return new Lane("the other node", () -> loopback(server.port()), new LaneKeys(secret, null));
    }

    private static Reply sendOne(Lane lane, String account) {
        return lane.send(SHOP, List.of(open(account))).join().get(0);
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
