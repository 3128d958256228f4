package dev.twinbook.replication.freshness;

import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.rules.Names;
import java.util.List;

/** Where one city's copy of a Set's log ends. */
record LogHead(String set, long generation, long seq) {
    /** The control Set is left out, since no store holds it. */
    static List<LogHead> all(Database log) {
        return log.query(
                "select set_name, generation, seq from ledger.heads where set_name <> ?",
                row -> new LogHead(row.getString(1), row.getLong(2), row.getLong(3)),
                Names.CONTROL_SET);
    }
}
