package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.redis.RedisStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/** Makes derived stores anew from the log, while payments go on. */
public final class Rebuild {
    public enum Store {
        STATE,
        SQL,
        REDIS,
        TOPIC
    }

    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private Rebuild() {}

    /** What a rebuild that names no store makes anew. The topic is not among them, as its subscribers would lose their offsets. */
    public static List<Store> defaultStores(AuditSite site) {
        return site.redis() == null ? List.of(Store.STATE, Store.SQL) : List.of(Store.STATE, Store.SQL, Store.REDIS);
    }

    /** @throws IllegalArgumentException if the city leaves out the server of one of these */
    public static void requireServers(AuditSite site, Collection<Store> stores) {
        if (stores.contains(Store.REDIS)) {
            site.requireRedis();
        }
        if (stores.contains(Store.TOPIC)) {
            site.requireKafka();
        }
    }

    /** @throws DamagedLogException before anything is touched, as a derived store may hold what the log has lost */
    public static void run(AuditSite site, Collection<Store> stores, Progress progress) {
        site.books().allSets().forEach(set -> requireWhole(site, set, progress));
        for (Store store : new TreeSet<>(stores)) {
            switch (store) {
                case STATE -> site.books().allSets().forEach(set -> StateRebuild.run(site, set, progress));
                case SQL -> site.books().bookSets().forEach(set -> SqlRebuild.run(site, set, progress));
                case REDIS -> site.books().bookSets().forEach(set -> redis(site, set, progress));
                case TOPIC -> TopicRebuild.run(site, progress);
            }
        }
    }

    /** Whether rebuilding a store replaces what a finding is about. A topic keeps its settings, and Redis its stray keys. */
    public static boolean replaces(AuditSite site, Store store, OpenFindings.Open finding) {
        return switch (store) {
            case STATE -> finding.copy().equals(site.writerStateName());
            case SQL -> finding.store() == Finding.Store.SQL;
            case REDIS -> false;
            case TOPIC -> finding.store() == Finding.Store.TOPIC && site.sets().has(finding.set());
        };
    }

    private static void requireWhole(AuditSite site, String set, Progress progress) {
        long seen = site.writers().of(set).status().seq();
        Position head = site.log().head(set).position();
        Position reached = site.log()
                .follow(
                        set,
                        Position.START,
                        head.seq(),
                        batch -> progress.at("checking the log of " + set, batch.lastSeq(), head.seq()));
        if (!reached.equals(head) || seen > head.seq()) {
            throw new DamagedLogException(set, reached.seq() + 1, "it should reach seq " + Math.max(seen, head.seq()));
        }
    }

    /** The projection refills it, and until that is done the cache answers no read of the Set. */
    private static void redis(AuditSite site, String set, Progress progress) {
        try (RedisStore store = new RedisStore(site.requireRedis())) {
            long head = site.books().headSeq(set);
            store.clear(set, head);
            await(
                    "the cache of " + set,
                    () -> store.checkpoint(set).orElse(Checkpoint.START).seq(),
                    head,
                    progress);
        }
    }

    static void await(String copy, LongSupplier position, long seq, Progress progress) {
        LongSupplier despiteOutages = () -> {
            try {
                return position.getAsLong();
            } catch (UnavailableException e) {
                return -1;
            }
        };
        if (!Waiting.untilReached(copy, despiteOutages, seq, TIMEOUT, progress)) {
            throw new UnavailableException(
                    copy + " stands still; see 'twinbook status'. It goes on by itself once it can");
        }
    }
}
