package dev.twinbook.audit;

import static dev.twinbook.audit.AuditedCity.open;
import static dev.twinbook.audit.AuditedCity.soon;
import static dev.twinbook.audit.AuditedCity.transfer;
import static dev.twinbook.audit.findings.Finding.Kind.DAMAGED;
import static dev.twinbook.audit.findings.Finding.Kind.EXTRA;
import static dev.twinbook.audit.findings.Finding.Kind.MISSING;
import static dev.twinbook.audit.findings.Finding.Kind.STALE;
import static dev.twinbook.audit.findings.Finding.Kind.WRONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.twinbook.audit.check.CacheKeyCheck;
import dev.twinbook.audit.continuous.ContinuousAudit;
import dev.twinbook.audit.continuous.FindingFollowUp;
import dev.twinbook.audit.findings.FieldDifference;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.kafka.TopicSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.relay.EventsTopic;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.registry.WireFormat;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** Damages each derived store in each way. Every test leaves the city clean for the next. */
@Tag("slow")
class DerivedStoresTest {
    private static final String ALICE = CacheFormat.accountKey("alice@a");
    private static final String BOB = CacheFormat.accountKey("bob@a");
    private static final String CAROL = CacheFormat.accountKey("carol@b");

    private static AuditedCity city;
    private static Jedis redis;

    @BeforeAll
    static void start() {
        city = new AuditedCity().withPipeline();
        redis = TestServers.redis().connectToMaster();
        city.send(
                open("alice@a", "USD"),
                open("bob@a", "USD"),
                transfer("alice@a", "bob@a", 100) + ",'reference':'½; \\n','metadata':{'zebra':'\\u001f','a':'字'}",
                transfer("alice@a", "bob@a", 9_007_199_254_740_993L) + ",'effective_on':'2025-12-31'",
                "'type':'create_order','order':'o@a','payee':'bob@a','amount':50,'currency':'USD'",
                "'type':'pay_order','order':'o@a','payer':'alice@a'",
                "'type':'hold','hold':'h@a','from':'alice@a','to':'bob@a','amount':5,'currency':'USD'");
        city.send(open("carol@b", "USD"));
        city.send("'type':'create_order','order':'unpaid@a','payee':'bob@a','amount':50,'currency':'USD'");
        city.awaitClean();
    }

    @AfterAll
    static void stop() {
        redis.close();
        city.close();
    }

    /** An audit names exactly these and changes nothing; a repair then repairs them. */
    private static void assertFoundAndRepaired(Predicate<Finding> which, Tuple... expected) {
        assertThat(city.audit(false))
                .noneMatch(Finding::mended)
                .filteredOn(which)
                .extracting(Finding::kind, Finding::subject)
                .containsExactlyInAnyOrder(expected);
        assertThat(city.audit(true)).allMatch(Finding::mended).filteredOn(which).isNotEmpty();
        city.awaitClean();
        assertThat(city.audits.findings().open().all()).isEmpty();
    }

    private static List<String> openSubjects() {
        return city.audits.latestFindings(100).stream()
                .map(FindingsTable.Stored::finding)
                .filter(finding -> !finding.mended())
                .map(Finding::subject)
                .distinct()
                .toList();
    }

    @Test
    void aFindingClosesOnceItsValueIsRightAndNoSooner() {
        redis.set(BOB, "spoilt");
        city.database.update("update books.entries set amount = amount + 1 where set_name = 'a' and seq = 3");
        city.audit(false);
        redis.del(BOB);
        city.audit(false);
        assertThat(city.audits.latestFindings(100))
                .filteredOn(stored -> stored.finding().before() != null
                        && stored.finding().before().equals("spoilt"))
                .isNotEmpty()
                .noneMatch(stored -> stored.finding().mended());

        city.send(transfer("alice@a", "bob@a", 1));
        soon().untilAsserted(
                        () -> assertThat(openSubjects()).hasSize(2).allMatch(subject -> subject.contains("entries")));
        city.database.update("update books.entries set amount = amount - 1 where set_name = 'a' and seq = 3");
        city.awaitClean();
        assertThat(openSubjects()).isEmpty();
    }

    @Test
    void withoutAContinuousAuditFindingsCloseUnaidedAndNoneIsAdded() {
        String change = "update books.entries set amount = amount + ? where set_name = 'a' and seq = 3";
        String right = redis.get(BOB);
        city.database.update(change, 1);
        city.audit(false);
        List<String> subjects = openSubjects();
        redis.set(BOB, "spoilt later");
        try (FindingFollowUp unused =
                city.audits.followUp(new FindingFollowUp.Pace(Duration.ofMillis(20), 1), () -> false)) {
            FindingsTable.Stored first = city.audits.findings().latest(1).get(0);
            soon().until(() -> !city.audits.findings().latest(1).contains(first));
            assertThat(openSubjects()).isNotEmpty().isEqualTo(subjects);
            city.database.update(change, -1);
            soon().untilAsserted(() -> assertThat(openSubjects()).isEmpty());
            assertThat(redis.get(BOB)).isEqualTo("spoilt later");
        } finally {
            redis.set(BOB, right);
        }
        city.awaitClean();
    }

    @Test
    void sumsByDay() {
        DaySums sums = new DaySums(city.log, "a");
        long summed = city.database.call(sums::seq);
        boolean advancedWhileHeldUp = city.database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, "lock table books.day_sums in share mode");
            return sums.advance(city.database, ZoneOffset.UTC, () -> true);
        });
        assertThat(advancedWhileHeldUp).isFalse();
        assertThat(city.database.call(sums::seq)).isEqualTo(summed);

        assertThat(sums.advance(city.database, ZoneOffset.UTC, () -> false)).isTrue();
        city.awaitClean();
        city.database.update("update books.day_sums set day = day - 1 where day = '2025-12-31'");
        assertThat(city.audit(true))
                .filteredOn(Finding::mended)
                .extracting(Finding::subject)
                .containsExactly("the rows of books.day_sums");
        city.awaitClean();
    }

    @Test
    void keysInRedis() {
        String old = redis.get(BOB);
        city.send(transfer("alice@a", "bob@a", 1));
        city.awaitClean();
        String right = redis.get(ALICE);
        String changed = right.replace("\"held\":5", "\"held\":6");
        redis.set(BOB, old);
        redis.set(ALICE, changed);
        redis.del(CacheFormat.orderKey("unpaid@a"));
        redis.set(CAROL.getBytes(UTF_8), new byte[] {-1, 0});
        redis.set(CacheFormat.accountKey("ghost@b"), old);
        redis.set(CacheFormat.accountKey("ghost"), old);
        assertFoundAndRepaired(
                finding -> finding.copy().equals("Redis master"),
                tuple(STALE, "account bob@a"),
                tuple(WRONG, "account alice@a"),
                tuple(MISSING, "order unpaid@a"),
                tuple(WRONG, "account carol@b"),
                tuple(EXTRA, "account ghost@b"),
                tuple(EXTRA, "account ghost"));
        assertThat(city.audits.findings().latest(100))
                .extracting(FindingsTable.Stored::finding)
                .containsOnlyOnce(new Finding(
                        Finding.Store.REDIS, "Redis master", "a", WRONG, "account alice@a", changed, right, true));
        assertThat(city.meters
                        .counter("twinbook.audit.mended", "store", "redis")
                        .count())
                .isGreaterThanOrEqualTo(6);
    }

    @Test
    void aReplicaAlone() {
        List<?> follower = (List<?>) ((List<?>) redis.role().get(2)).get(0);
        try (Jedis replica = new Jedis(
                HostAndPort.from(follower.get(0) + ":" + follower.get(1)),
                DefaultJedisClientConfig.builder()
                        .password(TestServers.redis().password())
                        .build())) {
            replica.configSet("replica-read-only", "no");
            replica.set(ALICE, redis.get(ALICE).replace("\"held\":5", "\"held\":6"));
            try (CacheKeyCheck key = new CacheKeyCheck(city.site, ALICE)) {
                assertThat(key.check().right()).isFalse();
                assertThat(key.check().servers())
                        .extracting(CacheKeyCheck.ServerState::fields)
                        .containsExactly(List.of(), List.of(new FieldDifference("held", "6", "5")));
                assertThat(key.refresh(city.audits.findings()).right()).isTrue();
                assertThat(city.audits.findings().latest(1).get(0).finding())
                        .matches(found -> found.mended() && found.copy().startsWith("Redis replica"));
            }
            replica.set(ALICE, "{}");
            replica.set(CacheFormat.accountKey("ghost@a"), "{}");
            assertFoundAndRepaired(finding -> true, tuple(WRONG, "account alice@a"), tuple(EXTRA, "account ghost@a"));
            replica.flushAll();
            assertThat(city.audit(true))
                    .extracting(Finding::kind, Finding::subject)
                    .contains(tuple(MISSING, "account bob@a"));
            city.awaitClean();
            replica.configSet("replica-read-only", "yes");
        }
    }

    @Test
    void rowsInSql() {
        Stream.of(
                        "update books.accounts set balance = balance + 1 where account = 'alice@a'",
                        "update books.accounts set version = 1 where account = 'bob@a'",
                        "update books.accounts set account = 'ghost@nowhere' where account = 'carol@b'",
                        "update books.orders set state = 'refunded' where order_name = 'o@a'",
                        "delete from books.holds",
                        "update books.entries set amount = 99 where set_name = 'a' and seq = 3 and amount > 0",
                        "update books.entries set metadata = '{}' where set_name = 'a' and seq = 3 and amount < 0",
                        "insert into books.entries select * from books.entries where set_name = 'a' and seq = 4 and amount < 0",
                        "update books.entries set seq = 99999999 where set_name = 'a' and seq = 4 and amount > 0",
                        "delete from books.order_events where seq = 5",
                        "update books.other_events set command = 'x' where set_name = 'a' and seq = 1")
                .forEach(city.database::update);
        assertFoundAndRepaired(
                finding -> true,
                tuple(WRONG, "account alice@a"),
                tuple(STALE, "account bob@a"),
                tuple(MISSING, "account carol@b"),
                tuple(EXTRA, "account ghost@nowhere"),
                tuple(WRONG, "order o@a"),
                tuple(MISSING, "hold h@a"),
                tuple(WRONG, "the row of bob@a at seq 3 in books.entries"),
                tuple(WRONG, "the row of alice@a at seq 3 in books.entries"),
                tuple(EXTRA, "the row of alice@a at seq 4 in books.entries"),
                tuple(MISSING, "the row of bob@a at seq 4 in books.entries"),
                tuple(EXTRA, "the row of bob@a at seq 99999999 in books.entries"),
                tuple(MISSING, "the row of o@a at seq 5 in books.order_events"),
                tuple(MISSING, "the row of c1 at seq 1 in books.other_events"),
                tuple(EXTRA, "the row of x at seq 1 in books.other_events"));
    }

    @Test
    void aRepairLeavesANewerValueAlone() {
        String right = redis.get(BOB);
        redis.set(BOB, "{}");
        city.database.update("update books.accounts set balance = 0 where account = 'bob@a'");
        List<Finding> findings = new ArrayList<>();
        Progress payBeforeEachRepair = (step, done, total) -> {
            if (step.equals("mending")) {
                long seq = city.send(transfer("alice@a", "bob@a", 1)).get(0).seq();
                soon().until(() -> !redis.get(BOB).equals("{}")
                        && new TableAccess(city.database, "a")
                                        .checkpoint()
                                        .orElseThrow()
                                        .seq()
                                >= seq);
            }
        };
        city.audits.audit(true, true, payBeforeEachRepair, findings::add);
        assertThat(findings)
                .first()
                .extracting(Finding::subject, Finding::mended)
                .containsExactly("account bob@a", false);
        assertThat(redis.get(BOB)).isNotEqualTo(right);
        city.awaitClean();

        city.database.update("update books.accounts set balance = 0 where account = 'bob@a'");
        findings.clear();
        city.audits.audit(true, true, payBeforeEachRepair, findings::add);
        assertThat(findings)
                .extracting(Finding::subject, Finding::mended)
                .containsExactly(tuple("account bob@a", false));
        city.awaitClean();
    }

    @Test
    void theWritersState() {
        Path forged = city.folder.resolve("forged").resolve("state");
        try (Replay replay = new Replay("b", city.log, forged, (state, event) -> {
            Fold.apply(state, event);
            state.remove(StateTable.IDEMPOTENCY_RECORDS, "c8");
            state.put(
                    StateTable.ACCOUNTS,
                    "carol@b",
                    new Account("carol@b", "USD", 1_000, 0, Account.Status.OPEN, 1, true, null, 0, 0, 0, 0L));
        })) {
            replay.advanceTo(city.site.books().headSeq("b"), () -> true, Progress.UNWATCHED);
        }
        city.site.writers().of("b").replaceState(forged).join();
        assertFoundAndRepaired(finding -> true, tuple(WRONG, "account carol@b"), tuple(MISSING, "receipt c8"));
        assertThat(city.site
                        .writers()
                        .read("b", StateTable.ACCOUNTS, "carol@b")
                        .join()
                        .orElseThrow()
                        .balance())
                .isZero();
    }

    @Test
    void aDeletedStateFolder() {
        TempFolder.remove(city.folder.resolve("a"));
        assertFoundAndRepaired(finding -> true, tuple(DAMAGED, "the folder of a"));
        city.send(transfer("alice@a", "bob@a", 1));
        city.awaitClean();
    }

    @Test
    void foreignRecordsInTheTopic() {
        byte[] changed = city.log
                .batchReader()
                .encodedEvents(city.log.batchAt("b", 1).orElseThrow())
                .get(0);
        changed[new String(changed, ISO_8859_1).indexOf("carol")] = 'k';
        long offset = city.site.books().headSeq("b");
        try (var producer = new KafkaProducer<>(
                city.site.kafka().clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(Topics.EVENTS, 1, null, "junk".getBytes(UTF_8)));
            producer.send(
                    new ProducerRecord<>(Topics.EVENTS, 1, null, WireFormat.frame(AuditedCity.SCHEMA_ID, changed)));
        }
        assertReportedAndLeft(
                tuple(EXTRA, "the record at offset " + offset), tuple(WRONG, "event 1 at offset " + (offset + 1)));
        rebuildTopic();
    }

    @Test
    void aTrimmedTopicIsReportedUnlessItHasARetentionWhichARebuildKeeps() {
        rebuildTopic();
        try (Topics topics = new Topics(city.site.kafka())) {
            long head = city.site.books().headSeq("a");
            soon().until(() -> city.database
                    .query(
                            "select seq from books.relay_checkpoints where set_name = 'a' and topic_id = ?",
                            row -> row.getLong(1),
                            topicId().toString())
                    .contains(head));
            for (long offset : List.of(2L, head)) {
                topics.call(kafka -> kafka.deleteRecords(
                                Map.of(new TopicPartition(Topics.EVENTS, 0), RecordsToDelete.beforeOffset(offset)))
                        .all());
                assertReportedAndLeft(tuple(MISSING, "the stretch of seqs 1 to " + offset));
            }

            setOnTopic(topics, "retention.ms", "86400000");
            city.awaitClean();
            rebuildTopic();
            assertThat(new TopicSettings(topics, Topics.EVENTS).overrides()).containsEntry("retention.ms", "86400000");
            setOnTopic(topics, "retention.ms", "-1");
        }
    }

    @Test
    void aCompactedTopicIsReported() {
        try (Topics topics = new Topics(city.site.kafka())) {
            new TopicSettings(topics, Topics.EVENTS).set("cleanup.policy", "compact");
            soon().until(() -> !topics.problems(Topics.EVENTS).isEmpty());
        }
        assertReportedAndLeft(tuple(WRONG, "the setting cleanup.policy"));
        rebuildTopic();
    }

    private static void setOnTopic(Topics topics, String name, String value) {
        new TopicSettings(topics, Topics.EVENTS).set(name, value);
        soon().untilAsserted(() ->
                assertThat(new TopicSettings(topics, Topics.EVENTS).overrides()).containsEntry(name, value));
    }

    /** Even an audit that repairs names exactly these, and leaves the topic as it is. */
    private static void assertReportedAndLeft(Tuple... expected) {
        Uuid id = topicId();
        assertThat(city.audit(true))
                .noneMatch(Finding::mended)
                .extracting(Finding::kind, Finding::subject)
                .containsExactlyInAnyOrder(expected);
        assertThat(topicId()).isEqualTo(id);
    }

    private static Uuid topicId() {
        try (Topics topics = new Topics(city.site.kafka())) {
            return topics.describe(Topics.EVENTS).orElseThrow().topicId();
        }
    }

    private static void rebuildTopic() {
        city.audits.rebuild(List.of(Rebuild.Store.TOPIC), Progress.UNWATCHED);
        city.awaitClean();
    }

    @Test
    void anEmptiedCacheAndADroppedSlotAreNamedAndRefilled() {
        redis.flushAll();
        awaitStored(Finding.Store.REDIS, "its place in the log");
        soon().until(() -> city.relay.status().tailing());
        soon().ignoreExceptions()
                .until(() -> !city.database.query("""
                        select pg_drop_replication_slot(slot_name) from pg_replication_slots
                        where database = current_database() and pg_terminate_backend(active_pid, 2000)""", row -> true).isEmpty());
        city.send(transfer("alice@a", "bob@a", 1));
        awaitStored(Finding.Store.TOPIC, "the replication slot");
        city.awaitClean();
    }

    @Test
    void aTopicDeletedUnderLoadIsNamedAndSentWhole() {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<?> load = until(done, transfer("alice@a", "bob@a", 1), city::send);
        try (Topics topics = new Topics(city.site.kafka())) {
            city.deleteTopic();
            soon().ignoreExceptions().untilAsserted(() -> topics.ensureEvents(2));
            awaitStored(Finding.Store.TOPIC, "the whole topic");
        } finally {
            done.set(true);
        }
        load.join();
        try (EventsTopic topic = new EventsTopic(city.site.kafka())) {
            soon().ignoreExceptions()
                    .until(() -> topic.offsetOfFirstEvent("a", 0).isPresent());
        }
        city.awaitClean();
    }

    private static void awaitStored(Finding.Store store, String subject) {
        soon().untilAsserted(() -> assertThat(city.audits.findings().latest(2))
                .extracting(stored ->
                        tuple(stored.finding().store(), stored.finding().subject()))
                .contains(tuple(store, subject)));
    }

    @Test
    void aJobThatIsInterruptedDoesNoHarmAndCanBeRunAgain() {
        List<Rebuild.Store> stores = List.of(Rebuild.Store.STATE, Rebuild.Store.SQL);
        Set<String> steps = new LinkedHashSet<>();
        city.audits.rebuild(stores, (step, done, total) -> {
            if (total > 0 && !step.startsWith("waiting")) {
                steps.add(step);
            }
        });
        assertThat(steps).contains("checking the log of a", "replaying a");
        for (String last : steps) {
            assertThatThrownBy(() -> city.audits.rebuild(stores, interruptedAt(last)))
                    .as(last)
                    .isInstanceOf(CancellationException.class);
        }
        assertThatThrownBy(() -> city.audits.audit(true, true, interruptedAt("replaying a"), finding -> {}))
                .isInstanceOf(CancellationException.class);
        city.send(transfer("alice@a", "bob@a", 1));
        assertThat(city.audit(false)).isEmpty();
        city.audits.rebuild(stores, Progress.UNWATCHED);
        city.awaitClean();
    }

    private static Progress interruptedAt(String last) {
        return (step, done, total) -> {
            if (step.equals(last)) {
                throw new CancellationException();
            }
        };
    }

    @Test
    void aCutLogTailEmptiesNoStore() {
        city.copyLogsThere();
        long head = city.site.books().headSeq("b");
        city.database.update("delete from ledger.log where set_name = 'b' and last_seq = ?", head);
        try {
            soon().until(() -> city.projections.status().stores().stream()
                            .filter(feed -> String.valueOf(feed.problem()).contains("no batch holds it"))
                            .count()
                    == 2);
            assertThat(redis.get(CAROL)).isNotNull();
            assertThat(city.database.query("select from books.accounts where account = 'carol@b'", row -> true))
                    .hasSize(1);
        } finally {
            city.audits.repairLog("b", "there", Progress.UNWATCHED);
        }
        city.awaitClean();
    }

    @Test
    void damageIsRepairedUnasked() {
        String right = redis.get(ALICE);
        redis.set(ALICE, right.replace("\"held\":5", "\"held\":7"));
        city.database.update("delete from books.entries where set_name = 'a' and seq = 3");
        try (Audits continuous = continuous()) {
            soon().until(() -> right.equals(redis.get(ALICE))
                    && city.database
                                    .query("select from books.entries where set_name = 'a' and seq = 3", row -> true)
                                    .size()
                            == 2);
            soon().until(() -> continuous.statuses().stream()
                    .allMatch(status -> status.active() && status.finished() != null && status.unmended() == 0));
        }
        city.awaitClean();
    }

    private static Audits continuous() {
        Duration brief = Duration.ofMillis(200);
        return new Audits(
                city.site, new ContinuousAudit.Timing(brief, brief, Duration.ZERO), () -> 0, new SimpleMeterRegistry());
    }

    @Test
    void loadGivesNoFindingAndRebuildsShowNothingHalfBuilt() {
        int accounts = 300;
        city.send(IntStream.range(0, accounts)
                .mapToObj(i -> open("p" + i + "@a", "USD"))
                .toArray(String[]::new));
        city.awaitClean();
        List<FindingsTable.Stored> before = city.audits.findings().latest(1);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<?> load = until(done, new Random(1), random -> {
            String order = "o" + random.nextLong(Long.MAX_VALUE) + "@a";
            city.send(Stream.concat(
                            Stream.of("'type':'create_order','order':'" + order
                                    + "','payee':'bob@a','amount':5,'currency':'USD'"),
                            random.ints(10, 0, accounts).mapToObj(i -> transfer("p" + i + "@a", "bob@a", 1 + i)))
                    .toArray(String[]::new));
        });
        CompletableFuture<?> reads = until(
                done,
                city.database,
                database -> assertThat(database.query("""
                        select (select count(*) from books.accounts where set_name = 'a') > 300
                          and (select sum(balance) from books.accounts) = 0
                          and (select sum(amount) from books.entries where account = 'bob@a')
                            = (select balance from books.accounts where account = 'bob@a')""", row -> row.getBoolean(1)))
                        .containsExactly(true));
        try (Audits continuous = continuous()) {
            assertThat(city.audit(true)).isEmpty();
            city.audits.rebuild(
                    List.of(Rebuild.Store.STATE, Rebuild.Store.SQL, Rebuild.Store.REDIS), Progress.UNWATCHED);
            assertThat(city.audit(true)).isEmpty();
            soon().until(() ->
                    continuous.statuses().stream().anyMatch(status -> status.active() && status.finished() != null));
        } finally {
            done.set(true);
        }
        CompletableFuture.allOf(load, reads).join();
        city.awaitClean();
        assertThat(city.audits.findings().latest(1)).isEqualTo(before);
    }

    private static <T> CompletableFuture<?> until(AtomicBoolean done, T with, Consumer<T> step) {
        return CompletableFuture.runAsync(
                () -> await().forever()
                        .pollInSameThread()
                        .pollInterval(Duration.ofMillis(10))
                        .until(() -> {
                            step.accept(with);
                            return done.get();
                        }),
                task -> new Thread(task).start());
    }
}
