package dev.twinbook.projections.redis;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Document;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.SetParams;

/** Puts documents' content into Redis, and keeps it from growing: the oldest leaves, by its age or to make room. */
final class ContentBudget {
    static final ContentBudget DEFAULTS = new ContentBudget(Duration.ofDays(1), 256 << 20);

    private static final String TIMES = "twinbook:contents:times";
    private static final String SIZES = "twinbook:contents:sizes";

    /**
     * Arguments: the key's size, when it expires, the budget and the time now. A call drops a bounded number of keys. If
     * the times or the sizes were evicted, the count starts again.
     */
    private static final String ACCOUNT = """
        if redis.call('exists', KEYS[2], KEYS[3]) == 1 then redis.call('unlink', KEYS[2], KEYS[3]) end
        local before = redis.call('hget', KEYS[3], KEYS[1]) or 0
        redis.call('hset', KEYS[3], KEYS[1], ARGV[1])
        redis.call('zadd', KEYS[2], ARGV[2], KEYS[1])
        local total = redis.call('hincrby', KEYS[3], 'total', ARGV[1] - before)
        for _ = 1, 50000 do
          local oldest = redis.call('zrange', KEYS[2], 0, 0, 'withscores')
          if not oldest[1] or (total <= tonumber(ARGV[3]) and tonumber(oldest[2]) > tonumber(ARGV[4])) then break end
          total = redis.call('hincrby', KEYS[3], 'total', 0 - (redis.call('hget', KEYS[3], oldest[1]) or 0))
          redis.call('hdel', KEYS[3], oldest[1])
          redis.call('zrem', KEYS[2], oldest[1])
          redis.call('unlink', oldest[1])
        end""";

    private static final int OVERHEAD_BYTES = 256;

    private final Duration life;
    private final long maxBytes;

    ContentBudget(Duration life, long maxBytes) {
        this.life = life;
        this.maxBytes = maxBytes;
    }

    /** It replaces the content of the version before. A refill puts back none that has expired. */
    void put(Transaction write, Document document) {
        String key = CacheFormat.contentKey(document.document());
        long expiresAt = document.time().plus(life).toEpochMilli();
        long now = System.currentTimeMillis();
        if (expiresAt <= now) {
            write.unlink(key);
            return;
        }
        write.set(key, requireNonNull(document.content()), SetParams.setParams().pxAt(expiresAt));
        write.eval(
                ACCOUNT,
                List.of(key, TIMES, SIZES),
                Stream.of(document.size() + OVERHEAD_BYTES, expiresAt, maxBytes, now)
                        .map(String::valueOf)
                        .toList());
    }
}
