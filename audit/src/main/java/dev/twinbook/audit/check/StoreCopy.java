package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The SQL tables of snapshots, or one Redis server. */
final class StoreCopy implements StateCopy {
    private final AuditRun run;
    private final String name;
    private final Supplier<Optional<Checkpoint>> checkpoint;
    private final List<StoreView<?>> views;
    private final Predicate<EntityType<?>> wanted;

    private StoreCopy(
            AuditRun run,
            String name,
            Supplier<Optional<Checkpoint>> checkpoint,
            List<StoreView<?>> views,
            Predicate<EntityType<?>> wanted) {
        this.run = run;
        this.name = name;
        this.checkpoint = checkpoint;
        this.views = views;
        this.wanted = wanted;
    }

    static StateCopy sql(AuditRun run, String set, Predicate<EntityType<?>> wanted) {
        TableAccess access = new TableAccess(run.site.database(), set);
        return new StoreCopy(run, SqlView.COPY, access::checkpoint, SqlView.all(run.site.database(), access), wanted);
    }

    /** The master's projection refills it when it is emptied, but only an audit notices an emptied replica. */
    static StateCopy redis(AuditRun run, CacheServer server, String set, Predicate<EntityType<?>> wanted) {
        String position = CacheFormat.positionKey(set);
        if (server.hasLost(position)) {
            Finding lost = new Finding(
                    Finding.Store.REDIS,
                    server.name(),
                    set,
                    Finding.Kind.MISSING,
                    "the key " + position,
                    null,
                    null,
                    false);
            run.foundTogether(List.of(lost), () -> server.resend(List.of(position)));
        }
        return new StoreCopy(
                run,
                server.name(),
                () -> server.read(set, List.of()).checkpoint(),
                RedisView.all(server, set, run.site.log()),
                wanted);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<Checkpoint> checkpoint() {
        return checkpoint.get();
    }

    @Override
    public @Nullable String compare(Replay replay, Checkpoint start) {
        long passedOver = 0;
        for (StoreView<?> view : views) {
            if (wanted.test(view.entityType())) {
                passedOver += new StoreComparison<>(run, name, view, replay, start).run();
            }
        }
        return passedOver == 0 ? null : passedOver + " values changed too recently to be compared";
    }
}
