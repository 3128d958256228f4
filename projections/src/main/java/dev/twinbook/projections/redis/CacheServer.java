package dev.twinbook.projections.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Document;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** The Redis master or one replica. One thread uses it; calls may throw {@link UnavailableException}. */
public final class CacheServer implements AutoCloseable {
    /** A key that held {@code found} at a checkpoint, and should have held {@code right}. Null means no key. */
    public record Correction(
            String key,
            Checkpoint at,
            @Nullable String found,
            @Nullable String right) {}

    /** Values exactly as they stood at a checkpoint; null for a missing key. */
    public record Reading(Optional<Checkpoint> checkpoint, List<@Nullable String> values) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int SCAN_STEP = 2_000;

    /** A key that is as it was has not been written since, unless the whole Set went back to an earlier checkpoint. */
    private static final String CORRECT = """
            local readable, mark = pcall(cjson.decode, redis.call('mget', KEYS[1])[1] or '')
            if not readable or mark.generation ~= tonumber(ARGV[1]) or mark.seq < tonumber(ARGV[2]) then return 0 end
            local now = redis.call('mget', KEYS[2])[1]
            if (now and '=' .. now or '') ~= ARGV[3] then return 0 end
            if ARGV[4] == '' then redis.call('del', KEYS[2]) else redis.call('set', KEYS[2], ARGV[4]) end
            return 1""";

    private static final String REWRITE = """
            for _, key in ipairs(KEYS) do
              local value = redis.call('mget', key)[1]
              redis.call('set', key, value or '')
              if not value then redis.call('del', key) end
            end""";

    private final RedisSettings settings;
    private final RedisConnection master;
    private final @Nullable HostAndPort replicaAddress;
    final RedisConnection link;

    /** The master. */
    public CacheServer(RedisSettings settings) {
        this(settings, TIMEOUT);
    }

    public CacheServer(RedisSettings settings, Duration timeout) {
        this(settings, timeout, null);
    }

    private CacheServer(RedisSettings settings, Duration timeout, @Nullable HostAndPort replicaAddress) {
        this.settings = settings;
        this.replicaAddress = replicaAddress;
        master = new RedisConnection(settings, timeout);
        link = replicaAddress == null ? master : new RedisConnection(settings, timeout, replicaAddress);
    }

    /** The replicas that follow the master now. The caller closes them. */
    public List<CacheServer> replicas() {
        return master.call(master::replication).replicas().stream()
                .map(replica -> new CacheServer(settings, TIMEOUT, replica.address()))
                .toList();
    }

    public String name() {
        return replicaAddress == null ? "Redis master" : nameOfReplica(replicaAddress.toString());
    }

    public static String nameOfReplica(String address) {
        return "Redis replica " + address;
    }

    public CacheRetention retention() {
        return settings.retention();
    }

    /** The master's memory, since a replica drops the keys that the master evicts. */
    public CacheMemory memory() {
        return master.call(CacheMemory::of);
    }

    /** The seq of each of these Sets that has a position. */
    public Map<String, Long> seqs(List<String> sets) {
        Map<String, Long> seqs = new HashMap<>();
        checkpoints(sets).forEach((set, checkpoint) -> seqs.put(set, checkpoint.seq()));
        return seqs;
    }

    Map<String, Checkpoint> checkpoints(List<String> sets) {
        Map<String, Checkpoint> checkpoints = new HashMap<>();
        if (!sets.isEmpty()) {
            String[] keys = sets.stream().map(CacheFormat::positionKey).toArray(String[]::new);
            List<@Nullable String> positions = link.call(redis -> redis.mget(keys));
            for (int i = 0; i < keys.length; i++) {
                String set = sets.get(i);
                CacheFormat.parse(positions.get(i), Checkpoint.class)
                        .ifPresent(checkpoint -> checkpoints.put(set, checkpoint));
            }
        }
        return checkpoints;
    }

    public Optional<Checkpoint> checkpoint(String set) {
        return read(set, List.of()).checkpoint();
    }

    public Reading read(String set, List<String> keys) {
        String[] all = Stream.concat(Stream.of(CacheFormat.positionKey(set)), keys.stream())
                .toArray(String[]::new);
        List<@Nullable String> values = link.call(redis -> redis.mget(all));
        return new Reading(CacheFormat.parse(values.get(0), Checkpoint.class), values.subList(1, values.size()));
    }

    /** Gives the keys that start with a prefix, some at a time. A key may come twice. */
    public void scan(String prefix, Consumer<List<String>> keys) {
        scanMatching(prefix + "*", keys);
    }

    /** Like {@link #scan}, for the keys of a Set's accounts, orders and documents. It gives no empty list. */
    public void scanSet(String set, Consumer<List<String>> keys) {
        scanMatching(CacheFormat.pattern(set), found -> {
            if (!found.isEmpty()) {
                keys.accept(found);
            }
        });
    }

    private void scanMatching(String pattern, Consumer<List<String>> keys) {
        ScanParams matching = new ScanParams().match(pattern).count(SCAN_STEP);
        String cursor = ScanParams.SCAN_POINTER_START;
        do {
            String from = cursor;
            ScanResult<String> step = link.call(redis -> redis.scan(from, matching));
            keys.accept(step.getResult());
            cursor = step.getCursor();
        } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    }

    /** Whether this is a replica that has had all that the master sent, and yet lacks a key that the master has. */
    public boolean hasLost(String key) {
        if (replicaAddress == null || !master.call(redis -> redis.exists(key))) {
            return false;
        }
        long sent = master.call(ReplicationInfo::of).offset();
        return link.call(redis -> ReplicationInfo.of(redis).offset() >= sent && !redis.exists(key))
                && master.call(redis -> redis.exists(key));
    }

    /** Whether this server holds content for a document that is not that of the version beside it. */
    public boolean hasWrongContent(String document) {
        List<byte[]> values = link.call(
                redis -> redis.mget(bytes(CacheFormat.documentKey(document)), bytes(CacheFormat.contentKey(document))));
        byte[] content = values.get(1);
        return content != null
                && (values.get(0) != null || !memory().mayLackKeys())
                && CacheFormat.parse(values.get(0), Document.class)
                        .filter(snapshot -> snapshot.has(content))
                        .isEmpty();
    }

    /** Removes a key from every server. It is written first, since the master passes on no removal of a key that it lacks. */
    public void drop(String key) {
        master.call(redis -> redis.eval("redis.call('set', KEYS[1], '') redis.call('del', KEYS[1])", 1, key));
    }

    /** Has the master send these keys to its replicas again, as they are now. */
    public void resend(List<String> keys) {
        master.call(redis -> redis.eval(REWRITE, keys, List.of()));
    }

    /** @return for each, whether it was made; one whose key has changed since is not */
    public List<Boolean> correct(String set, List<Correction> corrections) {
        if (replicaAddress != null) {
            resend(corrections.stream().map(Correction::key).toList());
            return Collections.nCopies(corrections.size(), true);
        }
        return master.call(redis -> {
            // As bytes, since a damaged value need not be UTF-8.
            List<byte[]> stored = redis.mget(
                    corrections.stream().map(each -> bytes(each.key())).toArray(byte[][]::new));
            try (var pipeline = redis.pipelined()) {
                for (int i = 0; i < corrections.size(); i++) {
                    Correction each = corrections.get(i);
                    pipeline.eval(
                            bytes(CORRECT),
                            List.of(bytes(CacheFormat.positionKey(set)), bytes(each.key())),
                            List.of(
                                    bytes(each.at().generation()),
                                    bytes(each.at().seq()),
                                    guard(each.found(), stored.get(i)),
                                    bytes(Objects.requireNonNullElse(each.right(), ""))));
                }
                return pipeline.syncAndReturnAll().stream()
                        .map(Long.valueOf(1)::equals)
                        .toList();
            }
        });
    }

    private static byte[] guard(@Nullable String found, byte @Nullable [] stored) {
        if (found == null) {
            return new byte[0];
        }
        byte[] value = stored != null && new String(stored, UTF_8).equals(found) ? stored : bytes(found);
        return ByteBuffer.allocate(1 + value.length).put((byte) '=').put(value).array();
    }

    private static byte[] bytes(Object text) {
        return text.toString().getBytes(UTF_8);
    }

    @Override
    public void close() {
        master.close();
        link.close();
    }
}
