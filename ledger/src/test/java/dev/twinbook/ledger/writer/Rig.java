package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A Set's writer on a fresh database, with a clock that a test can move. */
final class Rig implements AutoCloseable {
    final Database database =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 4, Duration.ofSeconds(20));
    final PostgresLog log = new PostgresLog(database);
    volatile Instant now = Instant.parse("2026-03-01T12:00:00Z");

    /** Stands between the writer and each commit, so that a test can make one fail before or after it is made. */
    volatile Consumer<Runnable> commits = Runnable::run;

    SetWriter writer;
    private final Path folder;
    private int ids;

    Rig(Path folder) {
        this.folder = folder;
        log.install();
        writer = start("node");
    }

    SetWriter start(String node) {
        Lease lease = new Lease(database, "local", node, Clock.systemUTC());
        WriterSettings settings = new WriterSettings("local", "local", ZoneOffset.UTC, folder.resolve(node));
        return new SetWriter(
                settings, () -> new Steered(OneCitySession.open("local", log, lease)), log, new SimpleMeterRegistry());
    }

    void restart(String node) {
        writer.close();
        writer = start(node);
    }

    /** Sends commands until none is to be retried. */
    List<Reply> send(List<Command> commands) {
        return send(Commands.ADMIN, commands);
    }

    List<Reply> send(Caller caller, List<Command> commands) {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .atMost(Duration.ofSeconds(60))
                .until(
                        () -> writer.send(caller, commands).join(),
                        replies -> replies.stream().noneMatch(reply -> reply.status() == Status.RETRY));
    }

    Reply send(String id, String words) {
        return send(List.of(Commands.of(id, words))).get(0);
    }

    void accept(String... commands) {
        for (String words : commands) {
            assertThat(Commands.outcome(send("auto-" + ++ids, words))).as(words).isEqualTo("accepted");
        }
    }

    <T> T read(StateTable<T> table, String name) {
        return writer.query(state -> state.get(table, name + "@local")).join();
    }

    List<Event> events() {
        List<Event> events = new ArrayList<>();
        log.follow(
                "local",
                Position.START,
                Long.MAX_VALUE,
                batch -> events.addAll(log.batchReader().events(batch)));
        return events;
    }

    @Override
    public void close() {
        writer.close();
        database.close();
    }

    private final class Steered implements EventLog.WriterSession {
        private final EventLog.WriterSession real;

        Steered(EventLog.WriterSession real) {
            this.real = real;
        }

        @Override
        public LogHead head() {
            return real.head();
        }

        @Override
        public Instant now() {
            return now;
        }

        @Override
        public void append(Batch batch) {
            commits.accept(() -> real.append(batch));
        }

        @Override
        public void confirm() {
            real.confirm();
        }

        @Override
        public void keepAlive() {
            real.keepAlive();
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
