package dev.twinbook.projections.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.relay.SentEvents.SentEvent;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.UnavailableException;
import io.micrometer.core.instrument.Counter;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;

/** Sends one Set's log to its partition, each batch only right after the one that it is chained to. */
final class SetPublisher {
    /** What the publishers of one relay share. */
    record Shared(
            PostgresLog log,
            LogCheckpoints checkpoints,
            EventsTopic topic,
            Uuid topicId,
            SentEvents sentEvents,
            EventProducer sender,
            EventRecords records,
            Counter sent,
            Counter filled) {}

    private final String set;
    private final byte[] key;
    private final int partition;
    private final Shared shared;
    private final VisibleHead visible;
    private volatile SentEvent acknowledged;
    private SentEvent saved = SentEvent.NONE;

    /** The end of the last batch that was sent whole. */
    private Position position;

    private volatile long sentSeq;
    private volatile long wantedSeq;
    private long headSeqBefore = Long.MAX_VALUE;

    /** Goes on after the last event that was sent and that the log still has. */
    SetPublisher(String set, int partition, Shared shared) {
        this.set = set;
        this.partition = partition;
        this.shared = shared;
        key = set.getBytes(UTF_8);
        visible = new VisibleHead(shared.log(), set);
        acknowledged = shared.sentEvents().find(set, partition, shared.topicId());
        long seq = shared.checkpoints().sharedSeq(set, acknowledged.event());
        position = shared.log()
                .batchAt(set, seq)
                .map(batch -> batch.lastSeq() == seq ? batch.end() : batch.start())
                .orElse(Position.START);
        sentSeq = seq;
    }

    /**
     * Takes a batch from the slot.
     *
     * @return false if it is left to be read from the table
     */
    synchronized boolean offer(Batch batch) {
        if (batch.start().equals(position) && visible.await(batch)) {
            send(batch);
        } else if (batch.lastSeq() > position.seq()) {
            wantedSeq = batch.lastSeq();
            return false;
        }
        return true;
    }

    /**
     * Spares a Set that has nothing new its own {@link #poll}.
     *
     * @param head read a moment ago, so the slot may have brought later batches
     */
    synchronized boolean isLevelWith(LogHead head) {
        if (!head.position().equals(position) || isBehind()) {
            return false;
        }
        visible.note(head);
        headSeqBefore = position.seq();
        return true;
    }

    /**
     * Compares with the head of the log, which alone shows a hole at the end.
     *
     * @param slotIsLive whether the newest batches can be left to the slot
     * @return false if the log no longer has what was sent
     */
    synchronized boolean poll(boolean slotIsLive) {
        Position head = visible.read().position();
        if (head.seq() <= position.seq()) {
            headSeqBefore = head.seq();
            wantedSeq = 0;
            return head.equals(position);
        }
        wantedSeq = Math.max(wantedSeq, slotIsLive ? Math.min(headSeqBefore, head.seq()) : head.seq());
        headSeqBefore = head.seq();
        return true;
    }

    boolean isBehind() {
        return wantedSeq > sentSeq;
    }

    /**
     * Sends one page from the table.
     *
     * @return false if the log no longer has what was sent
     */
    synchronized boolean fill() {
        List<Batch> page = shared.log().page(set, position.seq());
        if (page.isEmpty()) {
            wantedSeq = 0;
        } else if (!page.get(0).start().equals(position) && !isInLog(position)) {
            return false;
        }
        for (Batch batch : page) {
            shared.filled().increment(send(batch));
        }
        return true;
    }

    private boolean isInLog(Position end) {
        return end.equals(Position.START)
                || shared.log()
                        .batchAt(set, end.seq())
                        .filter(batch -> batch.end().equals(end))
                        .isPresent();
    }

    private int send(Batch batch) {
        batch.requireFollows(position);
        List<byte[]> events = shared.log().batchReader().encodedEvents(batch);
        List<byte[]> unsent = events.subList((int) (sentSeq - position.seq()), events.size());
        Long time = batch.time().toEpochMilli();
        Checkpoint last = new Checkpoint(batch.generation(), batch.lastSeq(), batch.time());
        for (int i = 0; i < unsent.size(); i++) {
            ProducerRecord<byte[], byte[]> record = shared.records().of(partition, time, key, unsent.get(i));
            if (i < unsent.size() - 1) {
                shared.sender().send(record);
            } else {
                shared.sender().send(record, offset -> acknowledged = new SentEvent(last, offset));
            }
        }
        position = batch.end();
        sentSeq = batch.lastSeq();
        shared.sent().increment(unsent.size());
        return unsent.size();
    }

    SentEvent acknowledged() {
        return acknowledged;
    }

    /**
     * @param latest what was acknowledged before the ends were read
     * @param ends the end offset of each partition
     * @throws UnavailableException if Kafka has lost acknowledged records, as a lone broker that crashes can
     */
    void checkpoint(SentEvent latest, Map<Integer, Long> ends) {
        if (ends.getOrDefault(partition, 0L) <= latest.offset()) {
            throw new UnavailableException("the topic " + Topics.EVENTS + " has lost events of Set " + set);
        }
        if (!latest.equals(saved)) {
            shared.sentEvents().save(set, shared.topicId(), latest);
            saved = latest;
        }
    }

    long sentSeq() {
        return sentSeq;
    }
}
