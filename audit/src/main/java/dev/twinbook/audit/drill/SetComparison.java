package dev.twinbook.audit.drill;

import dev.twinbook.audit.job.Progress;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.event.Event;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Compares one Set's stores in the copy with a replay of the source. Deadlines pass in the copy, so each store is
 * expected to hold the source, and then the copy's own later events as far as that store has got.
 */
final class SetComparison {
    private final String set;
    private final LogReader copy;
    private final StoredState expected;
    private final Differences differences;
    private final Progress progress;
    private long seq;

    /** @param source replayed to its end */
    SetComparison(Replay source, LogReader copy, Differences differences, Progress progress) {
        this.set = source.set();
        this.expected = source.state();
        this.seq = source.position().seq();
        this.copy = copy;
        this.differences = differences;
        this.progress = progress;
    }

    DrillReport.SetResult run(List<CopyStore> stores) {
        Position end = expected.checkpoint().position();
        Hash copyHash = copy.batchAt(set, end.seq()).map(Batch::hash).orElse(Hash.NONE);
        if (!copyHash.equals(end.hash())) {
            differences.add(set, "log", "seq " + end.seq(), end.hash().hex(), copyHash.hex());
        }
        long accounts = count(Family.ACCOUNTS);
        long orders = count(Family.ORDERS);
        long documents = count(Family.DOCUMENTS);
        for (CopyStore store :
                stores.stream().sorted(Comparator.comparingLong(CopyStore::seq)).toList()) {
            advanceTo(store.seq());
            compare(store, Family.ACCOUNTS, accounts);
            compare(store, Family.ORDERS, orders);
            compare(store, Family.DOCUMENTS, documents);
        }
        long later = copy.head(set).position().seq() - end.seq();
        return new DrillReport.SetResult(
                set, end.seq(), accounts, orders, documents, later, end.hash().hex(), copyHash.hex());
    }

    private <T> long count(Family<T> family) {
        long count = 0;
        for (List<T> page : family.pages(expected)) {
            count += page.size();
        }
        return count;
    }

    /** A store may stand inside a batch. */
    private void advanceTo(long storeSeq) {
        while (seq < storeSeq) {
            Batch batch = copy.batchAt(set, seq + 1)
                    .orElseThrow(() -> new DamagedLogException(set, seq + 1, "the copy's log ends before its stores"));
            for (Event event : copy.batchReader().events(batch)) {
                if (event.seq() > seq && event.seq() <= storeSeq) {
                    Family.keepImages(expected, event);
                    seq = event.seq();
                }
            }
            expected.committed(batch, copy.batchReader().encodedEvents(batch));
        }
    }

    private <T> void compare(CopyStore store, Family<T> family, long total) {
        long done = 0;
        for (List<T> page : family.pages(expected)) {
            Map<String, Object> found =
                    store.read(family, page.stream().map(family.name()).toList());
            for (T image : page) {
                String name = family.name().apply(image);
                Object wanted = store.expected(family, image);
                if (!wanted.equals(found.get(name))) {
                    differences.add(set, store.name(), family.word() + " " + name, wanted, found.get(name));
                }
            }
            done += page.size();
            progress.at("comparing the " + family.word() + "s of " + set + " in " + store.name(), done, total);
        }
        store.names(family, name -> {
            if (expected.get(family.table(), name) == null) {
                differences.add(
                        set,
                        store.name(),
                        family.word() + " " + name,
                        null,
                        store.read(family, List.of(name)).get(name));
            }
        });
    }
}
