package dev.twinbook.projections.relay;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.relay.SentEvents.SentEvent;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.WorkerThread;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The publisher of every Set, for as long as one producer and one topic last. Any exception ends them all. */
final class SetPublishers implements AutoCloseable {
    private static final Duration CHECK_TOPIC_EVERY = Duration.ofSeconds(2);
    private static final Duration RETRY_DAMAGED = Duration.ofSeconds(5);

    private record Damage(FailureLog failures, MonotonicTime retryAt) {}

    private final SetDirectory directory;
    private final SetPublisher.Shared shared;
    private final Map<String, SetPublisher> publishers = new ConcurrentHashMap<>();
    private final Map<String, Damage> damaged = new ConcurrentHashMap<>();
    private volatile @Nullable RuntimeException failure;
    private MonotonicTime checkAt = MonotonicTime.in(CHECK_TOPIC_EVERY);

    SetPublishers(SetDirectory directory, SetPublisher.Shared shared) {
        this.directory = directory;
        this.shared = shared;
    }

    /**
     * Takes a batch from the slot. The control Set has no publisher, so it is never sent.
     *
     * @return false if {@link #step} should run soon
     */
    boolean offer(Batch batch) {
        SetPublisher publisher = publishers.get(batch.set());
        try {
            return publisher == null
                    ? !directory.has(batch.set()) || damaged.containsKey(batch.set())
                    : failure == null && publisher.offer(batch);
        } catch (DamagedLogException e) {
            // Reading it from the table settles whether the damage is real.
            return false;
        } catch (RuntimeException e) {
            failure = e;
            return false;
        }
    }

    /** @return whether there is more to send from the table */
    boolean step(boolean slotIsLive) {
        RuntimeException known = failure;
        shared.sender().requireSound();
        if (known != null) {
            throw known;
        }
        if (checkAt.hasPassed()) {
            if (!shared.topic().id().equals(shared.topicId())) {
                throw new UnavailableException("the topic " + Topics.EVENTS + " was made anew");
            }
            checkpoint();
            checkAt = MonotonicTime.in(CHECK_TOPIC_EVERY);
        }
        boolean more = false;
        Map<String, LogHead> heads = shared.log().heads();
        for (SetSpec set : directory.all()) {
            if (!isLevel(set.name(), heads.get(set.name()))) {
                more |= stepUnlessDamaged(set.name(), slotIsLive);
                WorkerThread.progressed();
            }
        }
        return more;
    }

    private void checkpoint() {
        Map<SetPublisher, SentEvent> acknowledged = new HashMap<>();
        publishers.values().forEach(publisher -> acknowledged.put(publisher, publisher.acknowledged()));
        Map<Integer, Long> ends = shared.topic()
                .ends(publishers.keySet().stream().map(directory::partitionOf).toList());
        acknowledged.forEach((publisher, latest) -> publisher.checkpoint(latest, ends));
    }

    private boolean isLevel(String set, @Nullable LogHead head) {
        SetPublisher publisher = publishers.get(set);
        return head != null && publisher != null && !damaged.containsKey(set) && publisher.isLevelWith(head);
    }

    /** A damaged log holds up no other Set. */
    private boolean stepUnlessDamaged(String set, boolean slotIsLive) {
        Damage damage = damaged.get(set);
        if (damage != null && !damage.retryAt().hasPassed()) {
            return false;
        }
        try {
            boolean more = step(set, slotIsLive);
            damaged.remove(set);
            return more;
        } catch (DamagedLogException e) {
            FailureLog failures = damage == null ? new FailureLog("the relay of Set " + set) : damage.failures();
            failures.report(e);
            damaged.put(set, new Damage(failures, MonotonicTime.in(RETRY_DAMAGED)));
            return false;
        }
    }

    private boolean step(String set, boolean slotIsLive) {
        SetPublisher publisher = publishers.get(set);
        if (publisher == null) {
            shared.topic().topics.ensureEvents(directory.all().size());
            shared.sender().flush();
            publisher = new SetPublisher(set, directory.partitionOf(set), shared);
            publishers.put(set, publisher);
        }
        if (!publisher.poll(slotIsLive) || (publisher.isBehind() && !publisher.fill())) {
            publishers.remove(set);
            return false;
        }
        return publisher.isBehind();
    }

    Map<String, Long> sentSeqs() {
        Map<String, Long> seqs = new TreeMap<>();
        publishers.forEach((set, publisher) -> seqs.put(set, publisher.sentSeq()));
        return seqs;
    }

    Optional<String> problem() {
        return damaged.values().stream()
                .flatMap(damage -> Stream.ofNullable(damage.failures().problem()))
                .findFirst();
    }

    @Override
    public void close() {
        shared.sender().close();
    }
}
