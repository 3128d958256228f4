package dev.twinbook.audit.backup;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.twinbook.ledger.control.Units;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * What a deployment's configuration must say for its books to read the same after a restore.
 *
 * @param assets the scale of each currency that ISO 4217 lacks
 * @param withoutRedis whether no city has a Redis, so that a drill needs none either
 */
public record BooksProfile(
        List<String> cities,
        ZoneId zone,
        Map<String, Integer> assets,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withoutRedis) {
    /** The units that the books store count before those of a configuration. */
    public BooksProfile with(Units stored) {
        return new BooksProfile(cities, stored.zone(), stored.assets(), withoutRedis);
    }
}
