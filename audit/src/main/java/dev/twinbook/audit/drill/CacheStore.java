package dev.twinbook.audit.drill;

import dev.twinbook.audit.replay.Family;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.redis.CacheFormat;
import dev.twinbook.replication.redis.CacheInspector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Set's keys in the Redis master. */
record CacheStore(CacheInspector redis, String set) implements CopyStore {
    @Override
    public String name() {
        return "redis";
    }

    @Override
    public long seq() {
        return redis.mark(set).orElse(Mark.START).seq();
    }

    @Override
    public <T> Object expected(Family<T> family, T image) {
        return CacheFormat.value(image);
    }

    @Override
    public Map<String, Object> read(Family<?> family, List<String> names) {
        List<@Nullable String> values = redis.read(
                        set, names.stream().map(prefix(family)::concat).toList())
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
    public void names(Family<?> family, Consumer<String> names) {
        String prefix = prefix(family);
        redis.scan(
                set,
                keys -> keys.stream()
                        .filter(key -> key.startsWith(prefix))
                        .forEach(key -> names.accept(key.substring(prefix.length()))));
    }

    private static String prefix(Family<?> family) {
        return CacheFormat.key(family.table(), "");
    }
}
