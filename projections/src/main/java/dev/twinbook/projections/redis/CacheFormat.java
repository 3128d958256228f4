package dev.twinbook.projections.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.store.LatestSnapshots;
import dev.twinbook.schemas.json.Json;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The keys and values in Redis. */
public final class CacheFormat {
    static final String PREFIX = "twinbook:";

    private CacheFormat() {}

    public static String accountKey(String account) {
        return PREFIX + "account:" + account;
    }

    public static String orderKey(String order) {
        return PREFIX + "order:" + order;
    }

    /** Holds a document's latest version, without the content. */
    public static String documentKey(String document) {
        return PREFIX + "document:" + document;
    }

    /** Holds the content of a recent document. It counts only if it has the hash of the version that is wanted. */
    public static String contentKey(String document) {
        return PREFIX + "content:" + document;
    }

    public static String key(StateTable<?> table, String name) {
        if (table == StateTable.ACCOUNTS) {
            return accountKey(name);
        }
        return table == StateTable.ORDERS ? orderKey(name) : documentKey(name);
    }

    /** Holds the {@link Checkpoint} of a Set. */
    public static String positionKey(String set) {
        return PREFIX + "position:" + set;
    }

    /** Exists while a Set is filled from nothing, and holds the seq at which that ends. */
    static String refillKey(String set) {
        return PREFIX + "refill:" + set;
    }

    /** Matches the keys of a Set's accounts, orders and documents. */
    static String pattern(String set) {
        return PREFIX + "*@" + set;
    }

    public static String value(Object snapshot) {
        return Json.write(snapshot);
    }

    /** Gives the key of each snapshot, and its value, or null if Redis does not keep it. */
    public static void forEach(
            LatestSnapshots snapshots, CacheRetention retention, BiConsumer<String, @Nullable String> keyAndValue) {
        snapshots.accounts().forEach(account -> keyAndValue.accept(accountKey(account.account()), value(account)));
        snapshots
                .orders()
                .forEach(order ->
                        keyAndValue.accept(orderKey(order.order()), retention.keeps(order) ? value(order) : null));
        snapshots
                .documents()
                .forEach(document ->
                        keyAndValue.accept(documentKey(document.document()), value(document.withoutContent())));
    }

    /** A value that cannot be read counts as missing. */
    static <T> Optional<T> parse(@Nullable String value, Class<T> type) {
        try {
            return value == null ? Optional.empty() : Optional.ofNullable(Json.read(value, type));
        } catch (UncheckedIOException unreadable) {
            return Optional.empty();
        }
    }

    static <T> Optional<T> parse(byte @Nullable [] value, Class<T> type) {
        return parse(value == null ? null : new String(value, UTF_8), type);
    }
}
