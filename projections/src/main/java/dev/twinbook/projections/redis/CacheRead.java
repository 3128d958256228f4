package dev.twinbook.projections.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.projections.store.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/**
 * One key that is wanted from Redis.
 *
 * @param minSeq the seq of the Set that the server must have reached, or else it is a miss
 */
record CacheRead<T>(
        String key,
        String set,
        long minSeq,
        Function<byte[], Optional<T>> parser,
        CompletableFuture<Optional<T>> answer) {
    /** Stands for the seq of a Set that is being refilled, or has no position. */
    private static final long UNREADABLE = -1;

    /** Makes all of them in one MGET, which also shows where each Set stands at that very moment. */
    static List<byte @Nullable []> fetch(Jedis redis, List<CacheRead<?>> reads) {
        List<byte[]> keys = new ArrayList<>(reads.size() + 2);
        reads.forEach(read -> keys.add(read.key.getBytes(UTF_8)));
        Map<String, Integer> standingAt = new HashMap<>();
        for (CacheRead<?> read : reads) {
            if (standingAt.putIfAbsent(read.set, keys.size()) == null) {
                keys.add(CacheFormat.refillKey(read.set).getBytes(UTF_8));
                keys.add(CacheFormat.positionKey(read.set).getBytes(UTF_8));
            }
        }
        List<byte @Nullable []> values = redis.mget(keys.toArray(byte[][]::new));
        Map<String, Long> seqs = new HashMap<>();
        standingAt.forEach((set, at) -> seqs.put(set, values.get(at) != null ? UNREADABLE : seq(values.get(at + 1))));
        List<byte @Nullable []> usable = new ArrayList<>(reads.size());
        for (int i = 0; i < reads.size(); i++) {
            CacheRead<?> read = reads.get(i);
            usable.add(requireNonNull(seqs.get(read.set)) < read.minSeq ? null : values.get(i));
        }
        return usable;
    }

    private static long seq(byte @Nullable [] position) {
        return CacheFormat.parse(position, Checkpoint.class)
                .map(Checkpoint::seq)
                .orElse(UNREADABLE);
    }

    /** @return whether it was a hit */
    boolean complete(byte @Nullable [] value) {
        Optional<T> found = value == null ? Optional.empty() : parser.apply(value);
        answer.complete(found);
        return found.isPresent();
    }
}
