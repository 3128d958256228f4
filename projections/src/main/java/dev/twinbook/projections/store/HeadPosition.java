package dev.twinbook.projections.store;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.database.Database;
import java.util.List;

/** Where one city's copy of a Set's log ends. */
public record HeadPosition(String set, long generation, long seq) {
    /** The control Set is left out, since no store holds it. */
    public static List<HeadPosition> all(Database log) {
        return log.query(
                "select set_name, generation, seq from ledger.heads where set_name <> ?",
                row -> new HeadPosition(row.getString(1), row.getLong(2), row.getLong(3)),
                Names.CONTROL_SET);
    }
}
