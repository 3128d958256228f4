package dev.twinbook.gateway.kafka;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.watchdog.ClockWatch;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Sends replies and dead letters, and tells when Kafka has them. One thread uses it. */
final class ReplyProducer implements AutoCloseable {
    /** The records sent between two calls of {@link #seal}. */
    private static final class Bundle {
        final CompletableFuture<Boolean> stored = new CompletableFuture<>();
        final AtomicInteger open = new AtomicInteger(1);

        void settle(@Nullable Exception failure) {
            if (failure != null) {
                stored.completeExceptionally(failure);
            } else if (open.decrementAndGet() == 0) {
                stored.complete(true);
            }
        }
    }

    private final KafkaProducer<byte[], byte[]> producer;
    private final ReplyRecords replies;
    private final IntakeMetrics metrics;
    private final Consumer<List<Reply>> afterPending;
    private final ClockWatch clockWatch;
    private Bundle bundle = new Bundle();

    ReplyProducer(
            KafkaProducer<byte[], byte[]> producer,
            ReplyRecords replies,
            IntakeMetrics metrics,
            Consumer<List<Reply>> afterPending) {
        this.afterPending = afterPending;
        this.producer = producer;
        this.replies = replies;
        this.metrics = metrics;
        clockWatch = new ClockWatch("the producer of replies", () -> producer.close(Duration.ZERO));
    }

    void reply(Reply reply) {
        metrics.replies.add(reply);
        if (reply.id() != null) {
            send(replies.of(reply));
        }
    }

    /**
     * Replies to the commands up to the first that is to be retried.
     *
     * @return the first command to be retried, and all after it
     */
    List<DecodedCommand> answer(List<DecodedCommand> commands, List<Reply> answers) {
        List<Reply> pending = new ArrayList<>();
        int i = 0;
        for (; i < commands.size() && answers.get(i).status() != Status.RETRY; i++) {
            Reply reply = answers.get(i);
            if (reply.status() == Status.PENDING) {
                pending.add(reply);
            }
            if (reply.reason() == Reason.INVALID) {
                deadLetter(commands.get(i).record(), requireNonNull(reply.message()));
            }
            reply(reply);
        }
        if (!pending.isEmpty()) {
            // A final reply must never overtake its pending one.
            producer.flush();
            failFast(bundle.stored);
            afterPending.accept(pending);
        }
        return commands.subList(i, commands.size());
    }

    void deadLetter(ConsumerRecord<byte[], byte[]> original, String cause) {
        metrics.deadLetters.increment();
        ProducerRecord<byte[], byte[]> letter = DeadLetter.of(original, cause);
        // A record that could never be stored would stop its partition for good, so a large one is waited for.
        if (isSmall(letter)) {
            send(letter);
            return;
        }
        try {
            store(List.of(letter));
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof RecordTooLargeException)) {
                throw e;
            }
            send(DeadLetter.pointerTo(original, cause));
        }
    }

    private static boolean isSmall(ProducerRecord<byte[], byte[]> record) {
        long bytes = length(record.key()) + length(record.value());
        for (Header header : record.headers()) {
            bytes += 10 + 3L * header.key().length() + length(header.value());
        }
        return bytes < 256 << 10;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private void send(ProducerRecord<byte[], byte[]> record) {
        Bundle current = bundle;
        current.open.incrementAndGet();
        producer.send(record, (stored, failure) -> current.settle(failure));
        failFast(current.stored);
    }

    /** Sends records and waits for their offsets. */
    List<Long> store(List<ProducerRecord<byte[], byte[]>> records) {
        List<CompletableFuture<Long>> offsets = new ArrayList<>();
        for (ProducerRecord<byte[], byte[]> record : records) {
            CompletableFuture<Long> offset = new CompletableFuture<>();
            producer.send(record, (stored, failure) -> {
                if (failure == null) {
                    offset.complete(stored.offset());
                } else {
                    offset.completeExceptionally(failure);
                }
            });
            failFast(offset);
            offsets.add(offset);
        }
        producer.flush();
        return offsets.stream().map(CompletableFuture::join).toList();
    }

    /** While a topic is missing each send waits for it anew, so the first failure ends the work. */
    private static void failFast(CompletableFuture<?> outcome) {
        if (outcome.isCompletedExceptionally()) {
            outcome.join();
        }
    }

    /** Completes when everything that was sent since the last call is acknowledged. */
    CompletableFuture<?> seal() {
        Bundle sealed = bundle;
        bundle = new Bundle();
        sealed.settle(null);
        return sealed.stored;
    }

    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        clockWatch.close();
        producer.close(Duration.ZERO);
    }
}
