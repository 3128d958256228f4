package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.redis.CacheFormat;
import dev.twinbook.replication.redis.CacheServer;
import dev.twinbook.replication.sql.TableAccess;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The SQL tables of images, or one Redis server. */
final class ShelvedCopy implements StateCopy {
    private final Pass pass;
    private final String name;
    private final Supplier<Optional<Mark>> mark;
    private final List<Shelf<?>> shelves;
    private final Predicate<Family<?>> wanted;

    private ShelvedCopy(
            Pass pass,
            String name,
            Supplier<Optional<Mark>> mark,
            List<Shelf<?>> shelves,
            Predicate<Family<?>> wanted) {
        this.pass = pass;
        this.name = name;
        this.mark = mark;
        this.shelves = shelves;
        this.wanted = wanted;
    }

    static StateCopy sql(Pass pass, String set, Predicate<Family<?>> wanted) {
        TableAccess access = new TableAccess(pass.site.database(), set);
        return new ShelvedCopy(pass, SqlShelf.COPY, access::mark, SqlShelf.all(pass.site.database(), access), wanted);
    }

    /** The master's projection refills it when it is emptied, but only an audit notices an emptied replica. */
    static StateCopy redis(Pass pass, CacheServer server, String set, Predicate<Family<?>> wanted) {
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
            pass.foundTogether(List.of(lost), () -> server.resend(List.of(position)));
        }
        return new ShelvedCopy(
                pass, server.name(), () -> server.read(set, List.of()).mark(), RedisShelf.all(server, set), wanted);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<Mark> mark() {
        return mark.get();
    }

    @Override
    public @Nullable String compare(Replay replay, Mark start) {
        long passedOver = 0;
        for (Shelf<?> shelf : shelves) {
            if (wanted.test(shelf.family())) {
                passedOver += new Sweep<>(pass, name, shelf, replay, start).run();
            }
        }
        return passedOver == 0 ? null : passedOver + " values changed too recently to be compared";
    }
}
