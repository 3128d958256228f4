package dev.twinbook.projections.redis;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LatestSnapshots;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisDataException;

/** Writes the cache. Each write is one transaction, which goes through only if the Set's position is as expected. */
public final class RedisStore implements ProjectionStore {
    private final CacheServer cache;

    public RedisStore(RedisSettings settings) {
        cache = new CacheServer(settings);
    }

    @Override
    public Optional<Checkpoint> checkpoint(String set) {
        return cache.checkpoint(set);
    }

    @Override
    public Map<String, Checkpoint> checkpoints(List<String> sets) {
        return cache.checkpoints(sets);
    }

    @Override
    public boolean hasEvictedCheckpoint(String set) {
        return cache.link.call(redis -> !redis.exists(CacheFormat.positionKey(set))
                && CacheMemory.of(redis).hasEvictedKeys());
    }

    @Override
    public void clear(String set, long headSeq) {
        String position = CacheFormat.positionKey(set);
        String refill = CacheFormat.refillKey(set);
        // While this claim stands in for the position, no other node's write goes through.
        String claim = "clearing " + UUID.randomUUID();
        write(redis -> {
            // A full server still takes a removal, and without its position a Set is not read.
            redis.del(position);
            return redis.mset(position, claim, refill, Long.toString(headSeq));
        });
        cache.scanSet(set, keys -> writeIf(set, claim::equals, 0, write -> write.unlink(keys.toArray(String[]::new))));
        writeIf(set, claim::equals, 0, write -> write.set(position, CacheFormat.value(Checkpoint.START)));
    }

    @Override
    public Changes begin(String set) {
        CacheRetention retention = cache.retention();
        LatestSnapshots idle = new LatestSnapshots();
        LatestSnapshots recent = new LatestSnapshots();
        return new Changes() {
            private boolean reachedRecent;

            @Override
            public long add(Event event, int encodedBytes) {
                // A refill brings back nothing that is idle already.
                reachedRecent = reachedRecent || !retention.isIdle(event.time());
                LatestSnapshots snapshots = reachedRecent || event.document() != null ? recent : idle;
                // An event that takes no memory counts a little, so that a long refill shows progress.
                return snapshots.add(event) ? encodedBytes : encodedBytes / 8;
            }

            @Override
            public boolean commit(Checkpoint from, Checkpoint to) {
                List<String> pairs = new ArrayList<>(List.of(CacheFormat.positionKey(set), CacheFormat.value(to)));
                List<String> removed = new ArrayList<>();
                idle.accounts().forEach(account -> removed.add(CacheFormat.accountKey(account.account())));
                idle.orders().forEach(order -> removed.add(CacheFormat.orderKey(order.order())));
                CacheFormat.forEach(recent, retention, (key, value) -> {
                    if (value == null) {
                        removed.add(key);
                    } else {
                        pairs.add(key);
                        pairs.add(value);
                    }
                });
                return writeIf(
                        set,
                        position ->
                                CacheFormat.parse(position, Checkpoint.class).equals(Optional.of(from)),
                        to.seq(),
                        write -> {
                            if (!removed.isEmpty()) {
                                write.del(removed.toArray(String[]::new));
                            }
                            write.mset(pairs.toArray(String[]::new));
                            recent.documents().forEach(document -> ContentBudget.DEFAULTS.put(write, document));
                        });
            }
        };
    }

    /** @param seq where the Set stands afterwards, which may end its refill */
    private boolean writeIf(String set, Predicate<String> positionIsRight, long seq, Consumer<Transaction> writes) {
        String position = CacheFormat.positionKey(set);
        String refill = CacheFormat.refillKey(set);
        return write(redis -> {
            redis.watch(position);
            List<String> found = redis.mget(position, refill);
            if (found.get(0) == null || !positionIsRight.test(found.get(0))) {
                redis.unwatch();
                return false;
            }
            Transaction transaction = redis.multi();
            writes.accept(transaction);
            if (found.get(1) != null
                    && CacheFormat.parse(found.get(1), Long.class).orElse(0L) <= seq) {
                transaction.del(refill);
            }
            List<Object> results = transaction.exec();
            return results != null && !results.isEmpty() && results.stream().noneMatch(Exception.class::isInstance);
        });
    }

    /** A refused transaction does not say why, so the server is asked about its memory. */
    private <T> T write(Function<Jedis, T> writes) {
        try {
            return cache.link.call(writes);
        } catch (UnavailableException e) {
            if (e.getCause() instanceof JedisDataException) {
                CacheMemory memory = cache.link.call(CacheMemory::of);
                if (memory.maxBytes() > 0 && memory.refusedWrites() > 0) {
                    throw new UnavailableException(
                            "Redis is out of memory: it uses %s bytes, and its maxmemory is %s (%s)"
                                    .formatted(
                                            memory.usedBytes(),
                                            memory.maxBytes(),
                                            e.getCause().getMessage()),
                            e);
                }
            }
            throw e;
        }
    }

    @Override
    public void close() {
        cache.close();
    }
}
