package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.sql.HistoryQueries;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds the metadata that an account's snapshot points to. An account without any costs no lookup. */
final class AccountMetadata {
    /** @param seq null for the event that opened the account */
    private record Key(String account, @Nullable Long seq) {}

    private static final long MAX_CACHED_BYTES = 64 << 20;
    /** An event never changes, but a restore may give its seq to another. */
    private static final Duration CACHE_LIFE = Duration.ofSeconds(30);

    private final LedgerAccess books;
    private final Database database;
    private final TableWait tables = new TableWait(TableWait.DEFAULT_TIMEOUT);
    private final Cache<Key, Map<String, String>> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(CACHE_LIFE)
            .maximumWeight(MAX_CACHED_BYTES)
            .<Key, Map<String, String>>weigher((key, metadata) ->
                    200 + 100 * metadata.size() + 2 * metadata.toString().length())
            .build();

    AccountMetadata(LedgerAccess books, Database database) {
        this.books = books;
        this.database = database;
    }

    /** Empty if it has none. */
    CompletableFuture<Map<String, String>> of(Call call, Account account) {
        if (Objects.equals(account.metadataSeq(), 0L) || Names.isOwn(account.account())) {
            return completedFuture(Map.of());
        }
        Key key = new Key(account.account(), account.metadataSeq());
        Map<String, String> cached = cache.getIfPresent(key);
        return cached != null
                ? completedFuture(cached)
                : tables.until(
                        call, () -> find(key).isPresent(), () -> find(key).orElseThrow());
    }

    private Optional<Map<String, String>> find(Key key) {
        Optional<Map<String, String>> found = Optional.ofNullable(cache.getIfPresent(key))
                .or(() -> fromIndex(key))
                .or(() -> fromLog(key));
        found.ifPresent(metadata -> cache.put(key, metadata));
        return found;
    }

    private Optional<Map<String, String>> fromIndex(Key key) {
        return database.queryOne(
                "select metadata from books.labels where kind = 'account' and name = ? and seq = coalesce(?::bigint, seq) order by seq limit 1",
                row -> Objects.requireNonNullElse(HistoryQueries.metadata(row), Map.of()),
                key.account(),
                key.seq());
    }

    private Optional<Map<String, String>> fromLog(Key key) {
        return Optional.ofNullable(key.seq())
                .flatMap(seq -> books.log().eventAt(Names.setOf(key.account()), seq))
                .map(event -> Objects.requireNonNullElse(event.metadata(), Map.of()));
    }
}
