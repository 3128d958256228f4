package dev.twinbook.projections.redis;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a city's Redis, without blocking. Reads that wait are joined into one MGET. An empty answer is a miss, which
 * says nothing about the books; a failure is an {@link UnavailableException}.
 */
public final class CacheReader implements AutoCloseable {
    /**
     * One server, as last seen.
     *
     * @param breaker closed, open or half_open
     * @param nanos the time that all calls took; like the counts, since the server was first seen
     */
    public record Link(
            String address,
            String role,
            boolean serving,
            String breaker,
            long calls,
            long failures,
            long nanos,
            @Nullable String problem) {
        /** While the master is down, no server is read, and only the master is probed. */
        Link cutOff() {
            return new Link(address, role, false, "open", calls, failures, nanos, problem);
        }
    }

    /**
     * @param problem why no server is read; null while one is
     * @param memory the master's; null while it is down
     */
    public record Status(
            @Nullable String problem,
            List<Link> servers,
            @Nullable CacheMemory memory) {}

    private final ReadQueue queue;
    private final ServerReaders readers;

    public CacheReader(RedisSettings settings, MeterRegistry meters) {
        queue = new ReadQueue(meters);
        readers = new ServerReaders(settings, queue);
        Gauge.builder(
                        "twinbook.cache.servers",
                        () -> links().stream().filter(Link::serving).count())
                .description("Redis servers that take this node's reads")
                .register(meters);
        Gauge.builder("twinbook.cache.memory.used.bytes", () -> memory(CacheMemory::usedBytes))
                .description("Memory that the Redis master uses")
                .register(meters);
        Gauge.builder("twinbook.cache.memory.max.bytes", () -> memory(CacheMemory::maxBytes))
                .description("The Redis master's maxmemory; 0 for no limit")
                .register(meters);
    }

    private double memory(ToDoubleFunction<CacheMemory> figure) {
        CacheMemory memory = readers.memory();
        return memory == null ? Double.NaN : figure.applyAsDouble(memory);
    }

    public CompletableFuture<Optional<Account>> account(String name) {
        return read(StateTable.ACCOUNTS, name, 0);
    }

    /** @param minSeq a server that has not reached this seq of the name's Set gives a miss */
    public <T> CompletableFuture<Optional<T>> read(StateTable<T> table, String name, long minSeq) {
        return read(CacheFormat.key(table, name), name, minSeq, value -> CacheFormat.parse(value, table.type()));
    }

    /** The content of some version of a document. The caller must check its hash. */
    public CompletableFuture<Optional<byte[]>> content(String document) {
        return read(CacheFormat.contentKey(document), document, 0, Optional::of);
    }

    private <T> CompletableFuture<Optional<T>> read(
            String key, String name, long minSeq, Function<byte[], Optional<T>> parser) {
        CacheRead<T> read = new CacheRead<>(key, Names.setOf(name), minSeq, parser, new CompletableFuture<>());
        queue.add(read);
        return read.answer();
    }

    /** The master comes first. */
    public List<Link> links() {
        return readers.statuses();
    }

    public Status status() {
        return new Status(queue.problem(), links(), readers.memory());
    }

    @Override
    public void close() {
        readers.close();
    }
}
