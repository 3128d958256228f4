package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.replication.redis.CacheFormat;
import dev.twinbook.replication.redis.CacheServer;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Accounts, orders or documents on one Redis server. */
record RedisShelf<T>(CacheServer server, String set, Family<T> family, String prefix) implements Shelf<T> {
    static List<Shelf<?>> all(CacheServer server, String set) {
        return List.of(
                new RedisShelf<>(server, set, Family.ACCOUNTS, CacheFormat.accountKey("")),
                new RedisShelf<>(server, set, Family.ORDERS, CacheFormat.orderKey("")),
                new RedisShelf<>(server, set, Family.DOCUMENTS, CacheFormat.documentKey("")));
    }

    @Override
    public Finding.Store store() {
        return Finding.Store.REDIS;
    }

    @Override
    public String stored(T image) {
        return CacheFormat.value(image);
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
        return new Reading(reading.mark(), reading.values());
    }

    @Override
    public boolean evicts() {
        return server.memory().mayLackKeys();
    }

    @Override
    public void names(Consumer<List<String>> reader) {
        server.scan(
                prefix,
                keys -> reader.accept(
                        keys.stream().map(key -> key.substring(prefix.length())).toList()));
    }

    @Override
    public List<Boolean> mend(List<Difference<T>> differences) {
        return server.correct(
                set,
                differences.stream()
                        .map(each -> new CacheServer.Correction(
                                prefix + each.name(),
                                each.at(),
                                (String) each.found(),
                                each.right() == null ? null : stored(each.right())))
                        .toList());
    }
}
