package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheRetention;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Accounts, orders or documents on one Redis server. */
record RedisView<T>(CacheServer server, String set, EntityType<T> entityType, String prefix, IdleKeys idleKeys)
        implements StoreView<T> {
    static List<StoreView<?>> all(CacheServer server, String set, LogReader log) {
        IdleKeys idleKeys = new IdleKeys(log, set, server.retention());
        return List.of(
                new RedisView<>(server, set, EntityType.ACCOUNTS, CacheFormat.accountKey(""), idleKeys),
                new RedisView<>(server, set, EntityType.ORDERS, CacheFormat.orderKey(""), idleKeys),
                new RedisView<>(server, set, EntityType.DOCUMENTS, CacheFormat.documentKey(""), idleKeys));
    }

    @Override
    public Finding.Store store() {
        return Finding.Store.REDIS;
    }

    @Override
    public String stored(T snapshot) {
        return CacheFormat.value(snapshot);
    }

    @Override
    public long version(Object stored) {
        try {
            return Json.MAPPER.readTree(stored.toString()).path("version").asLong(-1);
        } catch (IOException unreadable) {
            return -1;
        }
    }

    @Override
    public String show(Object stored) {
        return stored.toString();
    }

    @Override
    public Reading read(List<String> names) {
        CacheServer.Reading reading =
                server.read(set, names.stream().map(prefix::concat).toList());
        return new Reading(reading.checkpoint(), reading.values());
    }

    @Override
    public boolean evicts() {
        return server.memory().mayLackKeys();
    }

    @Override
    public boolean keeps(T snapshot) {
        return server.retention().keeps(snapshot);
    }

    @Override
    public boolean dropsFinished() {
        return entityType.equals(EntityType.ORDERS) && !server.retention().equals(CacheRetention.KEEP_ALL);
    }

    @Override
    public boolean mayHaveExpired(String name, long seq) {
        return idleKeys.mayHaveLeft(entityType.table(), name, seq);
    }

    @Override
    public void names(Consumer<List<String>> reader) {
        server.scan(
                prefix,
                keys -> reader.accept(
                        keys.stream().map(key -> key.substring(prefix.length())).toList()));
    }

    @Override
    public List<Boolean> repair(List<Difference<T>> differences) {
        return server.correct(
                set,
                differences.stream()
                        .map(each -> new CacheServer.Correction(
                                prefix + each.name(),
                                each.at(),
                                (String) each.found(),
                                each.right() == null || !keeps(each.right()) ? null : stored(each.right())))
                        .toList());
    }
}
