package dev.twinbook.ledger.writer;

import static dev.twinbook.ledger.Commands.outcome;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SetWriterTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private Rig rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = new Rig(folder);
        rig.accept(
                "open_account account=bank currency=USD allow_negative=true",
                "open_account account=a currency=USD",
                "open_account account=b currency=USD");
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Account account(String name) {
        return rig.read(StateTable.ACCOUNTS, name);
    }

    private Reply sendOnce(SetWriter writer, String id, String words) {
        return writer.send(Commands.ADMIN, List.of(Commands.of(id, words)))
                .join()
                .get(0);
    }

    private List<Reply> race(List<Command> commands) {
        ExecutorService threads = Executors.newFixedThreadPool(commands.size());
        CountDownLatch ready = new CountDownLatch(commands.size());
        List<CompletableFuture<Reply>> replies = new ArrayList<>();
        for (Command command : commands) {
            replies.add(CompletableFuture.supplyAsync(
                    () -> {
                        ready.countDown();
                        await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(() -> ready.getCount() == 0);
                        return rig.writer
                                .send(Commands.ADMIN, List.of(command))
                                .join()
                                .get(0);
                    },
                    threads));
        }
        threads.shutdown();
        return replies.stream().map(CompletableFuture::join).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"node", "a node with no state"})
    void aRejectionIsRememberedOverARestart(String restartedAs) {
        Reply first = rig.send("K", transfer("a", "b", 10));
        rig.accept(transfer("bank", "a", 100));
        rig.restart(restartedAs);
        assertThat(rig.send("K", transfer("a", "b", 10)))
                .isEqualTo(new Reply(
                        "K",
                        Status.REJECTED,
                        "local",
                        first.seq(),
                        Reason.INSUFFICIENT_FUNDS,
                        first.message(),
                        true,
                        1L,
                        null,
                        null));
        assertThat(account("a").balance()).isEqualTo(100);
    }

    @Test
    void oneIdFromManyThreadsIsPostedOnce() {
        List<Reply> replies = race(Collections.nCopies(50, Commands.of("K", transfer("bank", "a", 10))));
        assertThat(replies).extracting(Reply::seq).containsOnly(4L);
        assertThat(replies).filteredOn(reply -> !reply.duplicate()).hasSize(1);
        assertThat(account("a").balance()).isEqualTo(10);
    }

    @Test
    void oneOfTwoCapturesAndAReleaseWins() {
        rig.accept("hold hold=h from=bank to=a amount=10 currency=USD");
        List<Reply> replies = race(List.of(
                Commands.of("1", "capture_hold hold=h"),
                Commands.of("2", "capture_hold hold=h"),
                Commands.of("3", "release_hold hold=h")));
        assertThat(replies)
                .extracting(Commands::outcome)
                .containsExactlyInAnyOrder("accepted", "illegal_transition", "illegal_transition");
        assertThat(account("bank").held()).isZero();
    }

    @Test
    void aCommandSeesADeadlineThatTheTimerHasNotFired() {
        rig.accept(transfer("bank", "a", 10), "hold hold=h from=a to=b amount=10 currency=USD expires_in=PT2S");
        rig.now = rig.now.plusSeconds(2);
        assertThat(rig.send(List.of(Commands.of("1", "capture_hold hold=h"), Commands.of("2", transfer("a", "b", 10)))))
                .extracting(Commands::outcome)
                .containsExactly("illegal_transition", "accepted");
        assertThat(rig.events())
                .filteredOn(event -> event.type() == EventType.HOLD_EXPIRED)
                .hasSize(1);
    }

    @Test
    void manyHoldsExpireByThemselvesEachOnce() {
        int count = 25_000;
        rig.send(IntStream.range(0, count)
                .mapToObj(i -> Commands.of(
                        "h" + i, "hold hold=h" + i + " from=bank to=a amount=1 currency=USD expires_in=PT2S"))
                .toList());
        rig.restart("node");
        rig.accept(transfer("bank", "b", 1));
        assertThat(account("bank").held()).isEqualTo(count);
        rig.now = rig.now.plusSeconds(3);
        await().atMost(TIMEOUT).until(() -> rig.log.head("local").position().seq() == 4 + 2 * count);
        rig.accept(transfer("bank", "b", 1));
        assertThat(account("bank").held()).isZero();
        assertThat(rig.events())
                .filteredOn(event -> event.type() == EventType.HOLD_EXPIRED)
                .hasSize(count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitWithAnUnknownOutcomeIsLearntFromTheLog(boolean committed) {
        rig.commits = append -> {
            rig.commits = Runnable::run;
            if (committed) {
                append.run();
            }
            throw new UnavailableException("the connection broke");
        };
        assertThat(sendOnce(rig.writer, "K", transfer("bank", "a", 10)).status())
                .isEqualTo(Status.RETRY);
        rig.accept(transfer("bank", "b", 1));
        assertThat(account("a").balance()).isEqualTo(committed ? 10 : 0);
        assertThat(rig.send("K", transfer("bank", "a", 10)).duplicate()).isEqualTo(committed);
        assertThat(account("a").balance()).isEqualTo(10);
    }

    @Test
    void aDeposedWriterCanNeitherAppendNorAnswer() {
        CompletableFuture<Void> paused = new CompletableFuture<>();
        CompletableFuture<Void> resumed = new CompletableFuture<>();
        rig.commits = append -> {
            rig.commits = Runnable::run;
            paused.complete(null);
            resumed.join();
            append.run();
        };
        var late = rig.writer.send(Commands.ADMIN, List.of(Commands.of("late", transfer("bank", "a", 1))));
        paused.join();
        try (SetWriter standby = rig.start("standby")) {
            await().atMost(TIMEOUT).until(() -> standby.status().waiting() == null);
            resumed.complete(null);
            assertThat(late.join().get(0).status()).isEqualTo(Status.RETRY);
            assertThat(outcome(sendOnce(standby, "new", transfer("bank", "a", 20))))
                    .isEqualTo("accepted");
            assertThatThrownBy(() -> account("a")).hasCauseInstanceOf(UnavailableException.class);
        }
        rig.accept(transfer("bank", "a", 300));
        assertThat(account("a").balance()).isEqualTo(320);
    }

    @Test
    void killingPostgresUnderLoadLosesAndDoublesNothing() {
        AtomicBoolean enough = new AtomicBoolean();
        AtomicInteger acknowledged = new AtomicInteger();
        CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
            while (!enough.get()) {
                rig.send("t" + acknowledged.get(), transfer("bank", "a", 1));
                acknowledged.incrementAndGet();
            }
        });
        await().atMost(TIMEOUT).until(() -> acknowledged.get() > 100);
        TestServers.postgres().kill();
        int before = acknowledged.get();
        TestServers.postgres();
        await().atMost(TIMEOUT).until(() -> acknowledged.get() > before + 100);
        enough.set(true);
        load.join();
        assertThat(account("a").balance()).isEqualTo(acknowledged.get());
        assertThat(rig.events()).hasSize(3 + acknowledged.get());
    }

    @Test
    void timeNeverGoesBackwards() {
        Instant later = rig.now;
        rig.now = later.minusSeconds(2);
        rig.restart("node");
        rig.accept(transfer("bank", "a", 1));
        assertThat(rig.events()).extracting(Event::time).containsOnly(later);
    }

    @Test
    void aClockFarFromTheDatabasesGivesNoTime() {
        Lease lease = new Lease(rig.database, "other", "node", Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)));
        lease.take();
        assertThatThrownBy(lease::checkedNow).hasMessageContaining("clock");
    }

    @Test
    void aLeaseFromBeforeTheClockWasSetBackHasEnded() {
        new Lease(rig.database, "other", "dead", Clock.systemUTC(), Duration.ofMinutes(10)).take();
        Lease lease = new Lease(rig.database, "other", "node", Clock.systemUTC());
        assertThatThrownBy(lease::take).hasMessageContaining("another node");

        rig.database.update(
                "update ledger.leases set since = since + interval '1 h', until = until + interval '1 h' where job = 'other'");
        lease.take();
        assertThat(rig.database.queryOne(
                        "select holder from ledger.leases where job = 'other'", row -> row.getString(1)))
                .contains("node");
    }

    @Test
    void aWriterWaitsRatherThanGoOnFromALogThatLostEvents() {
        rig.writer.close();
        rig.database.update("delete from ledger.log where last_seq = 3");
        rig.database.update(
                "update ledger.heads set (seq, hash) = (select last_seq, hash from ledger.log where last_seq = 2)");
        rig.writer = rig.start("node");
        assertThat(sendOnce(rig.writer, "K", transfer("bank", "a", 1)).message())
                .contains("PostgreSQL lacks");

        rig.database.update("update ledger.heads set generation = 2");
        assertThat(rig.send("K", transfer("bank", "a", 1)).seq()).isEqualTo(3);
        assertThat(account("b")).isNull();
    }

    @Test
    void aChangedBatchIsNamedAndNotReplayed() {
        rig.database.update(
                "update ledger.log set payload = set_byte(payload, 20, get_byte(payload, 20) # 1) where last_seq = 2");
        rig.restart("a node with no state");
        assertThat(sendOnce(rig.writer, "K", transfer("bank", "a", 1)).message())
                .contains("damaged at seq 2");
    }
}
