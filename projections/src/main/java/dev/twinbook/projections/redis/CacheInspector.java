package dev.twinbook.projections.redis;

import dev.twinbook.projections.store.Checkpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** Shows what the Redis master holds, for checks. One thread uses it; calls may throw {@link UnavailableException}. */
public final class CacheInspector implements AutoCloseable {
    /** Values exactly as they stood at a checkpoint; null for a missing key. */
    public record Reading(Optional<Checkpoint> checkpoint, List<@Nullable String> values) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int SCAN_STEP = 2_000;

    final RedisConnection link;

    public CacheInspector(RedisSettings settings) {
        this(settings, TIMEOUT);
    }

    public CacheInspector(RedisSettings settings, Duration timeout) {
        link = new RedisConnection(settings, timeout);
    }

    /** The seq of each of these Sets that has a position. */
    public Map<String, Long> seqs(List<String> sets) {
        Map<String, Long> seqs = new HashMap<>();
        if (!sets.isEmpty()) {
            String[] keys = sets.stream().map(CacheFormat::positionKey).toArray(String[]::new);
            List<@Nullable String> positions = link.call(redis -> redis.mget(keys));
            for (int i = 0; i < keys.length; i++) {
                String set = sets.get(i);
                CacheFormat.parse(positions.get(i), Checkpoint.class)
                        .ifPresent(checkpoint -> seqs.put(set, checkpoint.seq()));
            }
        }
        return seqs;
    }

    public Optional<Checkpoint> checkpoint(String set) {
        return read(set, List.of()).checkpoint();
    }

    public Reading read(String set, List<String> keys) {
        String[] all = Stream.concat(Stream.of(CacheFormat.positionKey(set)), keys.stream())
                .toArray(String[]::new);
        List<@Nullable String> values = new ArrayList<>(link.call(redis -> redis.mget(all)));
        return new Reading(CacheFormat.parse(values.get(0), Checkpoint.class), values.subList(1, values.size()));
    }

    /** Gives the keys of a Set's accounts and orders, some at a time. A key may come twice. */
    public void scan(String set, Consumer<List<String>> keys) {
        ScanParams matching = new ScanParams().match(CacheFormat.pattern(set)).count(SCAN_STEP);
        String cursor = ScanParams.SCAN_POINTER_START;
        do {
            String from = cursor;
            ScanResult<String> step = link.call(redis -> redis.scan(from, matching));
            if (!step.getResult().isEmpty()) {
                keys.accept(step.getResult());
            }
            cursor = step.getCursor();
        } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    }

    @Override
    public void close() {
        link.close();
    }
}
