package dev.twinbook.gateway.kafka;

import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.runtime.watchdog.ClockWatch;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the final reply that follows each {@code pending} on the replies topic. Each owed reply is noted in this city's
 * PostgreSQL after its {@code pending} is in Kafka and before its command's offset is committed, and any node of the
 * city may send it.
 */
public final class FinalReplies implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FinalReplies.class);
    private static final int PAGE = 5_000;
    private static final ExponentialBackoff PAUSES =
            new ExponentialBackoff(Duration.ofMillis(5), Duration.ofSeconds(1));

    /**
     * Taking a row delays its next poll by a quarter of its age, so that old rows cost little. A poll that is due later
     * than that allows was planned before the clock was set back, so its row is taken too.
     */
    private static final String TAKE = """
            update intake.owed_replies
            set look_at = now() + least(ledger.age_of(since) / 4 + interval '10 ms', interval '20 s')
            where number = any (array(
                select number from intake.owed_replies where look_at <= now()
                order by look_at limit ? for update skip locked) || array(
                select number from intake.owed_replies where look_at > now() + interval '30 s'
                order by look_at limit ? for update skip locked))
            returning number, set_name, command""";

    private record OwedReply(long number, String set, String command) {}

    private final Database database;
    private final IntakeSettings settings;
    private final FreshReader reader;
    private final SchemaRegistry registry;
    private final Semaphore noted = new Semaphore(0);
    private final Thread thread = new Thread(this::run, "final-replies");
    private volatile boolean closed;

    public FinalReplies(Database database, IntakeSettings settings, FreshReader reader, SchemaRegistry registry) {
        this.database = database;
        this.settings = settings;
        this.reader = reader;
        this.registry = registry;
        database.migrate("intake");
        thread.start();
    }

    /** Notes that a final reply is owed for each of these replies, which Kafka has stored. */
    public void owe(List<Reply> pending) {
        database.update(
                "insert into intake.owed_replies (set_name, command) select * from unnest(?::text[], ?::text[])",
                pending.stream().map(Reply::set).toArray(String[]::new),
                pending.stream().map(Reply::id).toArray(String[]::new));
        noted.release();
    }

    private void run() {
        try {
            while (!closed) {
                try {
                    serve();
                } catch (RuntimeException | ExecutionException e) {
                    // The intake needs the same servers, and reports which is down.
                    LOG.debug("final replies wait", e);
                    Thread.sleep(PAUSES.max().toMillis());
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("final replies were stopped", e);
        }
    }

    private void serve() throws InterruptedException, ExecutionException {
        ReplyRecords records = ReplyRecords.registeredIn(registry);
        KafkaProducer<byte[], byte[]> producer = settings.producer();
        try (ClockWatch unused = new ClockWatch("the producer of final replies", () -> producer.close(Duration.ZERO))) {
            long idleRounds = 0;
            while (!closed) {
                List<OwedReply> due = database.query(
                        TAKE, row -> new OwedReply(row.getLong(1), row.getString(2), row.getString(3)), PAGE, PAGE);
                int paid = pay(due, producer, records);
                long pauseMillis = PAUSES.pauseAfter(idleRounds + 1).toMillis();
                boolean busy = paid > 0 || noted.tryAcquire(pauseMillis, TimeUnit.MILLISECONDS) || due.size() >= PAGE;
                noted.drainPermits();
                idleRounds = busy ? 0 : idleRounds + 1;
            }
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /** @return how many were final */
    private int pay(List<OwedReply> due, KafkaProducer<byte[], byte[]> producer, ReplyRecords records)
            throws InterruptedException, ExecutionException {
        List<CompletableFuture<Optional<IdempotencyRecord>>> found = due.stream()
                .map(debt -> reader.read(debt.set(), StateTable.IDEMPOTENCY_RECORDS, debt.command())
                        .exceptionally(down -> Optional.empty()))
                .toList();
        List<Future<?>> stored = new ArrayList<>();
        List<Long> paid = new ArrayList<>();
        for (int i = 0; i < due.size(); i++) {
            OwedReply debt = due.get(i);
            Optional<IdempotencyRecord> receipt = found.get(i).get().filter(known -> known.status() != Status.PENDING);
            if (receipt.isPresent()) {
                Future<?> sent = producer.send(records.of(receipt.get().reply(debt.command(), debt.set(), false)));
                if (sent.isDone()) {
                    // While the topic is missing each send waits for it anew, so the first failure ends the work.
                    sent.get();
                }
                stored.add(sent);
                paid.add(debt.number());
            }
        }
        for (Future<?> record : stored) {
            record.get();
        }
        if (!paid.isEmpty()) {
            database.update("delete from intake.owed_replies where number = any (?)", (Object)
                    paid.stream().mapToLong(Long::longValue).toArray());
        }
        return paid.size();
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
