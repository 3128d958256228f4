package dev.twinbook.projections.redis;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Keeps a reader for each Redis server, and chooses which are used: the healthy replicas that keep up, or else the
 * master.
 */
final class ServerReaders implements AutoCloseable {
    private record Sample(MonotonicTime at, long offset) {}

    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration TIMEOUT = Duration.ofSeconds(1);

    /** Replicas acknowledge once a second, so a lower limit would leave out sound ones. */
    private static final Duration MAX_LAG = Duration.ofSeconds(2);

    private final RedisSettings settings;
    private final ReadQueue queue;
    private final RedisConnection master;
    private final Map<HostAndPort, ServerReader> readers = new HashMap<>();

    /** The master's offset over the last {@link #MAX_LAG}. */
    private final Deque<Sample> history = new ArrayDeque<>();

    private final CountDownLatch stop = new CountDownLatch(1);
    private volatile List<CacheReader.Link> statuses = List.of();
    private volatile @Nullable CacheMemory memory;

    ServerReaders(RedisSettings settings, ReadQueue queue) {
        this.settings = settings;
        this.queue = queue;
        master = new RedisConnection(settings, TIMEOUT);
        Thread thread = new Thread(this::run, "cache-watch");
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try (master) {
            do {
                try {
                    choose(master.call(this::ofMaster));
                    memory = master.call(CacheMemory::of);
                } catch (UnavailableException e) {
                    // Without a master nothing is written, so every replica falls behind the books.
                    queue.shut(String.valueOf(e.getMessage()));
                    readers.values().forEach(reader -> reader.choose(false));
                    history.clear();
                    memory = null;
                    statuses = statuses.stream().map(CacheReader.Link::cutOff).toList();
                }
            } while (!stop.await(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            queue.shut("this node is stopping");
            readers.values().forEach(ServerReader::close);
        }
    }

    private ReplicationInfo ofMaster(Jedis redis) {
        ReplicationInfo replication = master.replication(redis);
        if (!replication.master()) {
            throw new JedisException("the master has become a replica");
        }
        return replication;
    }

    private void choose(ReplicationInfo replication) {
        long dueOffset = offsetAWhileAgo(replication.offset());
        Set<HostAndPort> present = new HashSet<>(Set.of(master.server()));
        List<CacheReader.Link> links = new ArrayList<>();
        for (ReplicationInfo.Replica replica : replication.replicas()) {
            boolean lagging = replica.offset() < dueOffset || replica.silence().compareTo(MAX_LAG) > 0;
            ServerReader reader = readerOf(replica.address());
            reader.choose(!lagging);
            present.add(replica.address());
            links.add(reader.status(false, lagging));
        }
        ServerReader toMaster = readerOf(master.server());
        toMaster.choose(links.stream().noneMatch(CacheReader.Link::serving));
        links.add(0, toMaster.status(true, false));
        for (HostAndPort address : List.copyOf(readers.keySet())) {
            if (!present.contains(address)) {
                requireNonNull(readers.remove(address)).close();
            }
        }
        if (links.stream().anyMatch(CacheReader.Link::serving)) {
            queue.open();
        } else {
            queue.shut("no Redis server answers reads");
        }
        statuses = List.copyOf(links);
    }

    private long offsetAWhileAgo(long offset) {

        history.addLast(new Sample(MonotonicTime.now(), offset));
        while (history.size() > 1 && history.getFirst().at().isOlderThan(MAX_LAG)) {
            history.removeFirst();
        }
        return history.getFirst().offset();
    }

    private ServerReader readerOf(HostAndPort address) {
        return readers.computeIfAbsent(address, server -> new ServerReader(settings, server, queue));
    }

    @Nullable
    CacheMemory memory() {
        return memory;
    }

    List<CacheReader.Link> statuses() {
        return statuses;
    }

    @Override
    public void close() {
        stop.countDown();
    }
}
