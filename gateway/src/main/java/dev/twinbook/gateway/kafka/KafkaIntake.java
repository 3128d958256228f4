package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.ClockWatch;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.registry.CommandDecoder;
import dev.twinbook.schemas.registry.RegistryException;
import dev.twinbook.schemas.registry.SchemaRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes commands from Kafka and answers them there. It waits out, by itself, whatever is down. */
public final class KafkaIntake implements AutoCloseable {
    /**
     * How the intake is doing.
     *
     * @param partitions how many partitions of the commands topic this node reads
     * @param parkedSets the Sets with commands on their retry topics
     * @param waiting what holds it up; null when nothing does
     */
    public record State(
            int partitions,
            List<String> parkedSets,
            @Nullable String waiting) {}

    private static final Logger LOG = LoggerFactory.getLogger(KafkaIntake.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(3);

    private final IntakeSettings settings;
    private final LedgerAccess books;
    private final FinalReplies finals;
    private final BackPressure backPressure;
    private final IntakeSchemas schemas;
    private final IntakeMetrics metrics;
    private final Thread thread = new Thread(this::run, "kafka-intake");
    private final CountDownLatch stop = new CountDownLatch(1);
    private volatile State state = new State(0, List.of(), "it is starting");

    public KafkaIntake(
            IntakeSettings settings,
            LedgerAccess books,
            SchemaRegistry registry,
            FinalReplies finals,
            BackPressure backPressure,
            MeterRegistry meters) {
        this.backPressure = backPressure;
        this.finals = finals;
        this.settings = settings;
        this.books = books;
        this.schemas = new IntakeSchemas(registry);
        this.metrics = new IntakeMetrics(meters, () -> state.waiting() == null);
        thread.start();
    }

    public State status() {
        return state;
    }

    private void run() {
        try (Topics topics = new Topics(settings.kafka())) {
            do {
                try {
                    serve(topics);
                } catch (RuntimeException e) {
                    waitBecause(e);
                }
            } while (!stop.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            LOG.debug("the intake was stopped while it waited", e);
        }
    }

    private void serve(Topics topics) {
        topics.ensureIntake();
        TopicWatch watch = new TopicWatch(topics);
        List.of(Topics.COMMANDS, Topics.REPLIES, Topics.DEAD_LETTERS).forEach(watch::watch);
        ReplyRecords replies = ReplyRecords.registeredIn(schemas);
        int commandSchemaId = schemas.register(SchemaRegistry.subjectOf(Topics.COMMANDS), Schemas.COMMAND);
        try (ReplyProducer outbox = new ReplyProducer(settings.producer(), replies, metrics, finals::owe)) {
            RecordDecoder sorter =
                    new RecordDecoder(new CommandDecoder(schemas), books.commandReader(), settings.identity(), outbox);
            try (RetryTopics retryTopics = new RetryTopics(settings, topics, watch, outbox, sorter, commandSchemaId)) {
                Caller caller = settings.identity().caller(books.city(), Origin.Via.KAFKA);
                IntakeDispatcher dispatcher = new IntakeDispatcher(
                        InFlightCommands.as(caller, settings.identity().ownNames(), backPressure, books.router()),
                        retryTopics,
                        outbox,
                        metrics);
                PollBudget budget = new PollBudget();
                KafkaConsumer<byte[], byte[]> consumer = settings.member(budget);
                consume(
                        consumer,
                        new CommandFeed(consumer, budget, sorter, dispatcher, retryTopics, outbox, watch),
                        dispatcher,
                        watch);
            }
        }
    }

    private void consume(
            KafkaConsumer<byte[], byte[]> consumer, CommandFeed feed, IntakeDispatcher dispatcher, TopicWatch watch) {
        CloseOptions closing = CloseOptions.timeout(Duration.ZERO);
        try (ClockWatch unused = new ClockWatch("the Kafka intake", consumer::wakeup)) {
            consumer.subscribe(List.of(Topics.COMMANDS), feed);
            while (stop.getCount() > 0) {
                feed.turn();
                state = new State(consumer.assignment().size(), dispatcher.waitingSets(), feed.waiting());
                watch.checkIfDue();
            }
            closing = CloseOptions.timeout(TIME_TO_FINISH)
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP);
        } catch (RuntimeException e) {
            feed.abandon();
            throw e;
        } finally {
            consumer.close(closing);
        }
    }

    private void waitBecause(RuntimeException failure) {
        String why = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (!why.equals(state.waiting()) && stop.getCount() > 0) {
            boolean expected = failure instanceof UnavailableException
                    || failure instanceof KafkaException
                    || failure instanceof RegistryException
                    || failure.getCause() instanceof KafkaException;
            LOG.atWarn().setCause(expected ? null : failure).log("the Kafka intake is waiting: {}", why);
        }
        state = new State(0, List.of(), why);
    }

    /** Answers and commits what is in hand, if Kafka lets it do so quickly. */
    @Override
    public void close() {
        stop.countDown();
        try {
            thread.join(TIME_TO_FINISH.toMillis());
            thread.interrupt();
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
