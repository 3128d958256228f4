package dev.twinbook.audit.backup;

import dev.twinbook.ledger.control.Units;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * What a deployment's configuration must say for its books to read the same after a restore.
 *
 * @param assets the scale of each currency that ISO 4217 lacks
 */
public record BooksProfile(List<String> cities, ZoneId zone, Map<String, Integer> assets) {
    /** The units that the books store count before those of a configuration. */
    public BooksProfile with(Units stored) {
        return new BooksProfile(cities, stored.zone(), stored.assets());
    }
}
