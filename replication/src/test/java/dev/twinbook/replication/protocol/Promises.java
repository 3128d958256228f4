package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a simulated Set has told its clients. Only an accepted loss may take that back, by starting a generation. */
final class Promises {
    static final String FORKED = "the logs forked";
    static final String LOST = "an acknowledged batch was lost";
    static final String STALE = "a fresh read was stale";
    static final String CAME_BACK = "a batch that was given up came back";

    /** The failures that cost money, unlike merely getting stuck. */
    static final Set<String> BROKEN = Set.of(FORKED, LOST, STALE, CAME_BACK);

    private record Place(long generation, long seq) {}

    /** Every batch that was ever in a log, and so may have been published. */
    private final Map<Place, Hash> committed = new HashMap<>();

    private final Map<Long, Long> lastSeqs = new HashMap<>();
    private final Map<Long, Long> keptSeqs = new HashMap<>();
    private final List<Batch> acknowledged = new ArrayList<>();
    private final List<Batch> inBothCities = new ArrayList<>();

    static void require(boolean promise, String broken) {
        if (!promise) {
            throw new AssertionError(broken);
        }
    }

    void committed(long generation, Batch batch) {
        Hash first = committed.computeIfAbsent(new Place(generation, batch.lastSeq()), place -> batch.hash());
        require(first.equals(batch.hash()), FORKED);
        boolean givenUp =
                batch.generation() < generation && batch.lastSeq() > keptSeqs.getOrDefault(generation, Long.MAX_VALUE);
        require(!givenUp, CAME_BACK);
    }

    /** The operator was told that a generation keeps this much. */
    void kept(long generation, long seq) {
        keptSeqs.put(generation, seq);
    }

    void acknowledged(Batch batch, CommitMode mode) {
        acknowledged.add(batch);
        lastSeqs.merge(batch.generation(), batch.lastSeq(), Math::max);
        if (mode == CommitMode.PAIRED) {
            inBothCities.add(batch);
        }
    }

    /** The last seq that each generation has acknowledged so far. */
    Map<Long, Long> lastSeqs() {
        return Map.copyOf(lastSeqs);
    }

    int count() {
        return acknowledged.size();
    }

    /** The batches that were acknowledged while paired, which no accepted loss needs to give up. */
    List<Batch> inBothCities() {
        return List.copyOf(inBothCities);
    }

    /** Whatever the final log lacks must be set aside somewhere, so that it can be sent again. */
    void requireKept(Collection<MemoryDatabase> databases) {
        for (Batch batch : acknowledged) {
            require(
                    databases.stream().anyMatch(data -> data.log.contains(batch) || data.setAside.contains(batch)),
                    LOST);
        }
    }
}
