package dev.twinbook.gateway.kafka;

import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The registry as the intake uses it: ids are cached for good, and a registry that is down is not asked again at once.
 */
final class IntakeSchemas implements SchemaRegistry {
    private static final int REST_PER_WAIT = 5;
    private static final Duration MIN_REST = Duration.ofMillis(500);

    private final SchemaRegistry registry;
    private final Map<String, Integer> ownIds = new HashMap<>();
    private final Map<Integer, Schema> ownSchemas = new HashMap<>();
    private @Nullable RetryLaterException outage;
    private MonotonicTime askAgainAt = MonotonicTime.longAgo();

    IntakeSchemas(SchemaRegistry registry) {
        this.registry = registry;
    }

    /** The intake has one schema for each subject. */
    @Override
    public int register(String subject, Schema schema) {
        int id = ownIds.computeIfAbsent(subject, unknown -> registry.register(subject, schema));
        ownSchemas.put(id, schema);
        return id;
    }

    @Override
    public Optional<Schema> schema(int id) {
        if (ownSchemas.containsKey(id)) {
            return Optional.of(ownSchemas.get(id));
        }
        MonotonicTime started = MonotonicTime.now();
        RetryLaterException known = outage;
        if (known != null && !askAgainAt.hasPassed()) {
            throw known;
        }
        try {
            Optional<Schema> schema = registry.schema(id);
            outage = null;
            return schema;
        } catch (RuntimeException e) {
            // A registry that hangs may take only a small share of the time of the partitions that do not need it.

            askAgainAt = MonotonicTime.in(
                    Collections.max(List.of(MIN_REST, started.age().multipliedBy(REST_PER_WAIT))));
            RetryLaterException fresh = new RetryLaterException(e);
            outage = fresh;
            throw fresh;
        }
    }
}
