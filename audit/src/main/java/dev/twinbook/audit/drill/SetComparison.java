package dev.twinbook.audit.drill;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.audit.replay.Snapshots;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.sql.IndexCheck;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Event;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Compares one Set's stores in the copy with a replay of the source. Deadlines pass in the copy, so each store is
 * expected to hold the source, and then the copy's own later events as far as that store has got.
 */
final class SetComparison {
    static final String QUERY_INDEX = "query index";

    private final String set;
    private final LogReader copy;
    private final StoredState expected;
    private final DrillDifferences differences;
    private final Progress progress;
    private Snapshots snapshots;
    private long seq;

    /** @param source replayed to its end */
    SetComparison(Replay source, LogReader copy, DrillDifferences differences, Progress progress) {
        this.set = source.set();
        this.expected = source.state();
        this.snapshots = source.snapshots();
        this.seq = source.position().seq();
        this.copy = copy;
        this.differences = differences;
        this.progress = progress;
    }

    DrillReport.SetResult run(List<DrillStore> stores) {
        Position end = expected.checkpoint().position();
        Hash copyHash = copy.batchAt(set, end.seq()).map(Batch::hash).orElse(Hash.NONE);
        if (!copyHash.equals(end.hash())) {
            differences.add(set, "log", "seq " + end.seq(), end.hash().hex(), copyHash.hex());
        }
        long accounts = count(EntityType.ACCOUNTS);
        long orders = count(EntityType.ORDERS);
        long documents = count(EntityType.DOCUMENTS);
        for (DrillStore store : stores.stream()
                .sorted(Comparator.comparingLong(DrillStore::seq))
                .toList()) {
            advanceTo(store.seq());
            compare(store, EntityType.ACCOUNTS, accounts);
            compare(store, EntityType.ORDERS, orders);
            compare(store, EntityType.DOCUMENTS, documents);
        }
        long later = copy.head(set).position().seq() - end.seq();
        return new DrillReport.SetResult(
                set, end.seq(), accounts, orders, documents, later, end.hash().hex(), copyHash.hex());
    }

    /** With the copy's log, which {@link #run} finds equal to the source by its hash. */
    static void compareQueryIndex(
            String set, LogReader copy, Database database, DrillDifferences differences, Progress progress) {
        IndexCheck check = new IndexCheck(database, set);
        long total = copy.head(set).position().seq();
        copy.follow(set, Position.START, Long.MAX_VALUE, batch -> {
            copy.batchReader().events(batch).forEach(check::expect);
            progress.at("comparing the query index of " + set, batch.firstSeq(), total);
        });
        for (IndexCheck.Difference wrong : check.differences()) {
            differences.add(
                    set,
                    QUERY_INDEX,
                    "%s from seq %d on".formatted(wrong.table(), wrong.seq()),
                    "the rows of the log",
                    "other rows");
        }
    }

    private <T> long count(EntityType<T> entityType) {
        AtomicLong count = new AtomicLong();
        snapshots.forEachPage(entityType, page -> count.addAndGet(page.size()));
        return count.get();
    }

    /** A store may stand inside a batch. */
    private void advanceTo(long storeSeq) {
        while (seq < storeSeq) {
            Batch batch = copy.batchAt(set, seq + 1)
                    .orElseThrow(() -> new DamagedLogException(set, seq + 1, "the copy's log ends before its stores"));
            for (Event event : copy.batchReader().events(batch)) {
                if (event.seq() > seq && event.seq() <= storeSeq) {
                    EntityType.keepSnapshots(expected, event);
                    seq = event.seq();
                }
            }
            expected.committed(batch, copy.batchReader().encodedEvents(batch));
            snapshots = new Snapshots(expected);
        }
    }

    private <T> void compare(DrillStore store, EntityType<T> entityType, long total) {
        AtomicLong done = new AtomicLong();
        snapshots.forEachPage(entityType, page -> {
            Map<String, Object> found =
                    store.read(entityType, page.stream().map(entityType.name()).toList());
            for (T snapshot : page) {
                String name = entityType.name().apply(snapshot);
                Object wanted = store.expected(entityType, snapshot);
                if (found.containsKey(name)
                        ? !wanted.equals(found.get(name))
                        : !store.mayLack(entityType, snapshot, seq)) {
                    differences.add(set, store.name(), entityType.noun() + " " + name, wanted, found.get(name));
                }
            }
            progress.at(
                    "comparing the " + entityType.noun() + "s of " + set + " in " + store.name(),
                    done.addAndGet(page.size()),
                    total);
        });
        store.names(entityType, name -> {
            if (!snapshots.has(entityType, name)) {
                differences.add(
                        set,
                        store.name(),
                        entityType.noun() + " " + name,
                        null,
                        store.read(entityType, List.of(name)).get(name));
            }
        });
    }
}
