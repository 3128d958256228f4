package dev.twinbook.replication.cities;

import dev.twinbook.runtime.database.PostgresSettings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One node's place among the cities.
 *
 * @param others each other city's PostgreSQL, as this city reaches it
 */
public record Topology(
        String city,
        String node,
        Map<String, PostgresSettings> others,
        @Nullable PostgresSettings witness) {}
