package dev.twinbook.projections.redis;

import java.time.Duration;
import java.util.List;

/** The levels of the rate limits that a city's nodes share. One thread uses it. */
public final class SharedBuckets implements AutoCloseable {
    /** Outside the cache's own keys, which the audit compares with the log. */
    static final String PREFIX = "twinbook-rate:";

    private static final Duration TIMEOUT = Duration.ofMillis(500);

    /** Each key holds the microsecond, on Redis's clock, at which its bucket is full again, and expires then. */
    private static final String SPEND = """
            local time = redis.call('time')
            local now = time[1] * 1000000 + time[2]
            local debts = {}
            for i, key in ipairs(KEYS) do
              local spent = tonumber(ARGV[i])
              debts[i] = math.max(0, math.max(0, (tonumber(redis.call('get', key)) or 0) - now) + spent)
              if spent ~= 0 then
                redis.call('set', key, string.format('%.0f', now + debts[i]),
                  'px', string.format('%.0f', debts[i] / 1000 + 1))
              end
            end
            return debts""";

    private final RedisConnection link;

    public SharedBuckets(RedisSettings settings) {
        link = new RedisConnection(settings, TIMEOUT);
    }

    /**
     * @param spent for each name, how long what was taken needs to flow back
     * @return for each, how long until it is full
     * @throws dev.twinbook.runtime.UnavailableException while Redis is down
     */
    public List<Duration> spend(List<String> names, List<Duration> spent) {
        List<String> keys = names.stream().map(name -> PREFIX + name).toList();
        List<String> micros =
                spent.stream().map(time -> Long.toString(time.toNanos() / 1000)).toList();
        List<?> debts = (List<?>) link.call(redis -> redis.eval(SPEND, keys, micros));
        return debts.stream()
                .map(debt -> Duration.of((Long) debt, java.time.temporal.ChronoUnit.MICROS))
                .toList();
    }

    @Override
    public void close() {
        link.close();
    }
}
