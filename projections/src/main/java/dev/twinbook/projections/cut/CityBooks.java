package dev.twinbook.projections.cut;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.database.Database;
import java.util.List;
import java.util.stream.Stream;

/**
 * One city's logs and SQL tables, for reports and audits.
 *
 * @param database a pool for long statements
 */
public record CityBooks(Database database, PostgresLog log, SetDirectory sets) {
    /** Without the control Set, which is neither relayed nor cached. */
    public List<String> bookSets() {
        return sets.all().stream().map(SetSpec::name).toList();
    }

    public List<String> allSets() {
        return Stream.concat(bookSets().stream(), Stream.of(Names.CONTROL_SET)).toList();
    }

    public LogCheckpoints checkpoints() {
        return new LogCheckpoints(database);
    }

    public long headSeq(String set) {
        return log.head(set).position().seq();
    }
}
