package dev.twinbook.projections.cut;

import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Names;
import java.util.List;
import java.util.SortedMap;

/** Where each Set's log ends for one report, check or backup. Each end is the end of a batch. */
public record Cut(SortedMap<String, Position> ends) {
    /** One Set's end, as it is shown. */
    public record End(String set, long seq, String hash) {}

    public Position end(String set) {
        return ends.getOrDefault(set, Position.START);
    }

    /** In the order of the Sets' names, without the control Set. */
    public List<End> ofBooks() {
        return ends.entrySet().stream()
                .filter(end -> !end.getKey().equals(Names.CONTROL_SET))
                .map(end -> new End(
                        end.getKey(),
                        end.getValue().seq(),
                        end.getValue().hash().hex()))
                .toList();
    }

    /** How many it holds, without the control Set's. */
    public long events() {
        return ofBooks().stream().mapToLong(End::seq).sum();
    }
}
