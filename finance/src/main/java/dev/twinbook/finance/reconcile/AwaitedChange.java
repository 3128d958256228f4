package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Origin;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A resolution or an undo whose commands wait for an approval. It is stored, so that any node can finish it.
 *
 * @param by who asked for it
 * @param creators who made their token, and so on
 * @param commands an adjusting entry, or the reversals of an undo
 * @param differences of the breaks to close, by their ids; empty for an undo
 * @param undoes the change to take back; null for a resolution
 */
record AwaitedChange(
        Subject subject,
        String by,
        List<String> creators,
        List<String> commands,
        Map<Long, Map<String, BigInteger>> differences,
        String note,
        @Nullable Long undoes) {

    static AwaitedChange resolution(Subject subject, Caller by, String adjustment, List<Break> breaks, String note) {
        return new AwaitedChange(
                subject,
                by.origin().token(),
                by.creators(),
                List.of(adjustment),
                breaks.stream().collect(Collectors.toMap(Break::id, Break::difference)),
                note,
                null);
    }

    static AwaitedChange undo(Subject subject, Caller by, List<String> reversals, long change) {
        return new AwaitedChange(subject, by.origin().token(), by.creators(), reversals, Map.of(), "", change);
    }

    void store(ReconciliationSources sources, Caller caller) {
        sources.storeAwaited(caller, key(), AwaitedChange.class, this);
    }

    /** What is booked in their name may need an approval too, which their token's creators must not give. */
    Caller maker(String city) {
        return new Caller(new Origin(by, city, Origin.Via.HTTP), true, true, true, List.of(), creators, false);
    }

    String key() {
        return commands.get(0);
    }

    /** In the order of their ids. Empty unless all are open, and differ as much as they did. */
    List<Break> breaksIn(ReconciliationState state) {
        List<Break> same = state.open().stream()
                .filter(each -> each.difference().equals(differences.get(each.id())))
                .toList();
        return same.size() == differences.size() ? same : List.of();
    }
}
