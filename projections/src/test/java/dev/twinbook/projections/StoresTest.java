package dev.twinbook.projections;

import static dev.twinbook.projections.TestCity.open;
import static dev.twinbook.projections.TestCity.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisStore;
import dev.twinbook.projections.sql.EntryPage;
import dev.twinbook.projections.sql.EntryQuery;
import dev.twinbook.projections.sql.HistoryQueries;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StoresTest {
    @TempDir
    static Path folder;

    private static TestCity city;

    @BeforeAll
    static void start() {
        city = new TestCity(folder);
    }

    @AfterAll
    static void stop() {
        city.close();
    }

    private static boolean write(ProjectionStore store, String set, int afterSeq, int untilSeq) {
        List<Event> events = city.events(set);
        ProjectionStore.Changes changes = store.begin(set);
        events.subList(afterSeq, untilSeq).forEach(event -> changes.add(event, 0));
        return changes.commit(
                afterSeq == 0 ? Checkpoint.START : Checkpoint.of(events.get(afterSeq - 1)),
                Checkpoint.of(events.get(untilSeq - 1)));
    }

    private static void start(String set, int transfers) {
        city.addSet(set);
        city.send(open("a@" + set), open("b@" + set));
        city.send(IntStream.rangeClosed(1, transfers)
                .mapToObj(i -> transfer("a@" + set, "b@" + set, i))
                .toArray(String[]::new));
    }

    @Test
    void aNodeThatIsBehindChangesNothing() {
        start("overlap", 3);
        try (ProjectionStore redis = new RedisStore(city.redis);
                ProjectionStore sql = new SqlStore(city.postgres)) {
            for (ProjectionStore store : List.of(redis, sql)) {
                store.clear("overlap", 0);
                assertThat(write(store, "overlap", 0, 5)).isTrue();
                assertThat(write(store, "overlap", 0, 3)).isFalse();
                assertThat(write(store, "overlap", 3, 4)).isFalse();
            }
        }
        new Copies(city).awaitRedis("overlap");
        new Copies(city).awaitSql("overlap");
    }

    @Test
    void aHalfFilledCacheMissesRatherThanShowOldBalances() {
        start("refill", 3);
        try (ProjectionStore redis = new RedisStore(city.redis);
                CacheReader cache = new CacheReader(city.redis, city.meters)) {
            redis.clear("refill", 5);
            write(redis, "refill", 0, 2);
            assertThat(cache.account("b@refill").join()).isEmpty();
            write(redis, "refill", 2, 5);
            assertThat(cache.account("b@refill").join().orElseThrow().balance()).isEqualTo(6);
        }
    }

    @Test
    void pagesGiveEachEntryOnceAndKeepTheirFilter() {
        start("pages", 5);
        HistoryQueries history = new HistoryQueries(city.database);
        Instant time = city.events("pages").get(2).time();
        try (ProjectionStore sql = new SqlStore(city.postgres)) {
            sql.clear("pages", 0);
            write(sql, "pages", 0, 7);
            EntryPage oldest = history.entries(EntryQuery.parse("b@pages", time.toString(), null, "2", null, null));
            EntryPage newest = history.entries(EntryQuery.parse("b@pages", null, null, "2", "newest", null));
            String end =
                    time.plusNanos(1).atOffset(ZoneOffset.ofHours(4)).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
            EntryPage bounded = history.entries(EntryQuery.parse("b@pages", null, end, "2", null, null));

            await().until(() -> Instant.now().isAfter(time.plusMillis(2)));
            city.send(transfer("a@pages", "b@pages", 6));
            write(sql, "pages", 7, 8);

            assertThat(amounts(history, "b@pages", oldest)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
            assertThat(amounts(history, "b@pages", newest)).containsExactly(5L, 4L, 3L, 2L, 1L);
            assertThat(amounts(history, "b@pages", bounded)).containsExactly(1L, 2L, 3L, 4L, 5L);
            assertThat(Json.write(
                            history.entries(EntryQuery.parse("b@pages", null, time.toString(), null, null, null))))
                    .isEqualTo("{\"entries\":[],\"next\":null}");
            assertThatThrownBy(() -> EntryQuery.parse("a@pages", null, null, null, null, oldest.next()))
                    .hasMessageStartingWith("cursor");
        }
    }

    @Test
    void textsThatEachRowRepeatsCountTowardsAWriteAndEndAPage() {
        city.addSet("wordy");
        city.send(open("a@wordy"), open("b@wordy"));
        String legs = IntStream.rangeClosed(1, 60)
                .mapToObj(i -> "{'from':'a@wordy','to':'b@wordy','amount':%d,'currency':'USD'}".formatted(i))
                .collect(Collectors.joining(","));
        city.send(IntStream.range(0, 5)
                .mapToObj(
                        i -> "'type':'transfer','legs':[%s],'metadata':{'k':'%s'}".formatted(legs, "m".repeat(16_000)))
                .toArray(String[]::new));
        HistoryQueries history = new HistoryQueries(city.database);
        try (ProjectionStore sql = new SqlStore(city.postgres)) {
            assertThat(sql.begin("wordy").add(city.events("wordy").get(2), 20_000))
                    .isGreaterThan(20 * 16_000);
            sql.clear("wordy", 0);
            write(sql, "wordy", 0, 7);
        }
        for (String sort : List.of("oldest", "newest")) {
            EntryPage first = history.entries(EntryQuery.parse("b@wordy", null, null, "10000", sort, null));
            assertThat(first.entries()).hasSizeBetween(250, 270);
            List<Long> amounts = amounts(history, "b@wordy", first);
            assertThat(amounts).hasSize(300).startsWith(sort.equals("oldest") ? 1L : 60L);
            assertThat(amounts.stream().mapToLong(amount -> amount).sum()).isEqualTo(5 * 1_830);
        }
    }

    private static List<Long> amounts(HistoryQueries history, String account, EntryPage first) {
        return Stream.iterate(
                        first,
                        Objects::nonNull,
                        page -> page.next() == null
                                ? null
                                : history.entries(EntryQuery.parse(account, null, null, null, null, page.next())))
                .flatMap(page -> page.entries().stream())
                .map(EntryPage.Line::amount)
                .toList();
    }

    @Test
    void aWrongParameterIsNamed() {
        assertThatThrownBy(() -> EntryQuery.parse("a@s", "today", null, null, null, null))
                .hasMessageStartingWith("from");
        assertThatThrownBy(() -> EntryQuery.parse("a@s", null, "+999999-01-01T00:00:00Z", null, null, null))
                .hasMessageStartingWith("to");
        assertThatThrownBy(() -> EntryQuery.parse("a@s", null, null, "0", null, null))
                .hasMessageStartingWith("limit");
        assertThatThrownBy(() -> EntryQuery.parse("a@s", null, null, null, "up", null))
                .hasMessageStartingWith("sort");
        for (String cursor : List.of("", "!", "e30", "bnVsbA")) {
            assertThatThrownBy(() -> EntryQuery.parse("a@s", null, null, null, null, cursor))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith("cursor");
        }
    }
}
