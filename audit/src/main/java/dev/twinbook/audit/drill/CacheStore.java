package dev.twinbook.audit.drill;

import dev.twinbook.audit.check.IdleKeys;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Set's keys in the Redis master. */
record CacheStore(CacheServer redis, String set, IdleKeys idleKeys) implements DrillStore {
    CacheStore(CacheServer redis, String set, Database database) {
        this(redis, set, new IdleKeys(new PostgresLog(database), set, redis.retention()));
    }

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public long seq() {
        return redis.checkpoint(set).orElse(Checkpoint.START).seq();
    }

    @Override
    public <T> Object expected(EntityType<T> entityType, T snapshot) {
        return CacheFormat.value(snapshot);
    }

    @Override
    public <T> boolean mayLack(EntityType<T> entityType, T snapshot, long seq) {
        return !redis.retention().keeps(snapshot)
                || idleKeys.mayHaveLeft(entityType.table(), entityType.name().apply(snapshot), seq);
    }

    @Override
    public Map<String, Object> read(EntityType<?> entityType, List<String> names) {
        List<@Nullable String> values = redis.read(
                        set, names.stream().map(prefix(entityType)::concat).toList())
                .values();
        Map<String, Object> found = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String value = values.get(i);
            if (value != null) {
                found.put(names.get(i), value);
            }
        }
        return found;
    }

    @Override
    public void names(EntityType<?> entityType, Consumer<String> names) {
        String prefix = prefix(entityType);
        redis.scanSet(
                set,
                keys -> keys.stream()
                        .filter(key -> key.startsWith(prefix))
                        .forEach(key -> names.accept(key.substring(prefix.length()))));
    }

    private static String prefix(EntityType<?> entityType) {
        return CacheFormat.key(entityType.table(), "");
    }
}
