package dev.twinbook.replication.relay;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.watch.Trouble;
import dev.twinbook.replication.kafka.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lane of every Set, for as long as one producer and one topic last. Any exception ends them all. */
final class Lanes implements AutoCloseable {
    private static final Duration CHECK_TOPIC_EVERY = Duration.ofSeconds(2);
    private static final Duration RETRY_DAMAGED = Duration.ofSeconds(5);

    private record Damage(Trouble trouble, long retryAtNanos) {}

    private final SetDirectory directory;
    private final Lane.Shared shared;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Map<String, Damage> damaged = new ConcurrentHashMap<>();
    private volatile @Nullable RuntimeException failure;
    private long checkAtNanos = System.nanoTime() + CHECK_TOPIC_EVERY.toNanos();

    Lanes(SetDirectory directory, Lane.Shared shared) {
        this.directory = directory;
        this.shared = shared;
    }

    /**
     * Takes a batch from the slot. The control Set has no lane, so it is never sent.
     *
     * @return false if {@link #step} should run soon
     */
    boolean offer(Batch batch) {
        Lane lane = lanes.get(batch.set());
        try {
            return lane == null
                    ? !directory.has(batch.set()) || damaged.containsKey(batch.set())
                    : failure == null && lane.offer(batch);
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
        if (System.nanoTime() - checkAtNanos >= 0) {
            if (!shared.topic().id().equals(shared.topicId())) {
                throw new UnavailableException("the topic " + Topics.EVENTS + " was made anew");
            }
            lanes.values().forEach(Lane::checkpoint);
            checkAtNanos = System.nanoTime() + CHECK_TOPIC_EVERY.toNanos();
        }
        boolean more = false;
        for (SetSpec set : directory.all()) {
            more |= stepUnlessDamaged(set.name(), slotIsLive);
        }
        return more;
    }

    /** A damaged log holds up no other Set. */
    private boolean stepUnlessDamaged(String set, boolean slotIsLive) {
        Damage damage = damaged.get(set);
        if (damage != null && System.nanoTime() - damage.retryAtNanos() < 0) {
            return false;
        }
        try {
            boolean more = step(set, slotIsLive);
            damaged.remove(set);
            return more;
        } catch (DamagedLogException e) {
            Trouble trouble = damage == null ? new Trouble("the relay of Set " + set) : damage.trouble();
            trouble.report(e);
            damaged.put(set, new Damage(trouble, System.nanoTime() + RETRY_DAMAGED.toNanos()));
            return false;
        }
    }

    private boolean step(String set, boolean slotIsLive) {
        Lane lane = lanes.get(set);
        if (lane == null) {
            shared.topic().topics.ensureEvents(directory.all().size());
            shared.sender().flush();
            lane = new Lane(set, directory.partitionOf(set), shared);
            lanes.put(set, lane);
        }
        if (!lane.look(slotIsLive) || (lane.isBehind() && !lane.fill())) {
            lanes.remove(set);
            return false;
        }
        return lane.isBehind();
    }

    Map<String, Long> sentSeqs() {
        Map<String, Long> seqs = new TreeMap<>();
        lanes.forEach((set, lane) -> seqs.put(set, lane.sentSeq()));
        return seqs;
    }

    Optional<String> problem() {
        return damaged.values().stream()
                .flatMap(damage -> Stream.ofNullable(damage.trouble().problem()))
                .findFirst();
    }

    @Override
    public void close() {
        shared.sender().close();
    }
}
