package dev.twinbook.audit.check;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.store.Checkpoint;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Replays one Set, and stops to compare each copy at the seq where that copy stands. */
final class StateAudit {
    private record Due(StateCopy copy, Checkpoint checkpoint) {}

    private final AuditRun run;
    private final Replay replay;
    private final String set;
    private final BooleanSupplier mayReplay;
    private final CheckpointCheck checkpoints;
    private final List<StateCopy> pending = new ArrayList<>();

    StateAudit(AuditRun run, Replay replay, BooleanSupplier mayReplay) {
        this.run = run;
        this.replay = replay;
        this.mayReplay = mayReplay;
        set = replay.set();
        checkpoints = new CheckpointCheck(run, set);
    }

    /** @param others further copies, which the caller closes. At the same seq, their turn comes first */
    void compareWithProjections(List<StateCopy> others, Predicate<EntityType<?>> wanted) {
        List<CacheServer> servers = new ArrayList<>();
        try {
            List<StateCopy> copies = new ArrayList<>(others);
            RedisSettings redis = run.site.redis();
            if (redis != null) {
                servers.add(new CacheServer(redis));
                run.attempt(servers.get(0).name(), () -> {
                    servers.addAll(servers.get(0).replicas());
                    servers.forEach(server ->
                            run.attempt(server.name(), () -> copies.add(StoreCopy.redis(run, server, set, wanted))));
                });
            }
            copies.add(StoreCopy.sql(run, set, wanted));
            compare(copies);
        } finally {
            servers.forEach(CacheServer::close);
        }
    }

    void compare(List<StateCopy> copies) {
        long head = run.site.books().headSeq(set);
        for (StateCopy copy : copies) {
            run.attempt(copy.name(), () -> {
                copy.await(checkpoints, head);
                pending.add(copy);
            });
        }
        // The first stretch is the long one, and the copies move on meanwhile, so their checkpoints are read again
        // after it.
        earliest().ifPresent(due -> {
            due.copy().tryShortcut(replay);
            advanceTo(due.checkpoint().seq());
        });
        for (Optional<Due> next = earliest(); next.isPresent(); next = earliest()) {
            Due due = next.get();
            long seq = due.checkpoint().seq();
            long headThen = run.site.books().headSeq(set);
            pending.remove(due.copy());
            advanceTo(seq);
            run.attempt(due.copy().name(), () -> {
                String note = seq < replay.position().seq()
                        ? "it is behind the audit's replay"
                        : due.copy().compare(replay, due.checkpoint());
                run.stood(set, due.copy().name(), seq, headThen, note);
            });
        }
    }

    /** Drops the copies that cannot be compared. */
    private Optional<Due> earliest() {
        List<Due> due = new ArrayList<>();
        for (StateCopy copy : pending) {
            run.attempt(
                    copy.name(),
                    () -> checkpoints
                            .vouch(copy.name(), copy.checkpoint())
                            .ifPresent(checkpoint -> due.add(new Due(copy, checkpoint))));
        }
        pending.retainAll(due.stream().map(Due::copy).toList());
        return due.stream()
                .min(Comparator.comparingLong(each -> each.checkpoint().seq()));
    }

    /** Replays up to a seq, and checks that each currency sums to zero there, and that escrow has what the orders hold. */
    void checkSums(long seq) {
        advanceTo(seq);
        Map<String, BigInteger> sums = new TreeMap<>();
        EscrowCheck escrow = new EscrowCheck(set);
        replay.snapshots().forEachPage(EntityType.ORDERS, orders -> {
            orders.forEach(escrow::add);
            run.progress.at("adding up " + set, 0, 0);
        });
        replay.snapshots().forEachPage(EntityType.ACCOUNTS, accounts -> {
            accounts.forEach(escrow::add);
            accounts.forEach(
                    account -> sums.merge(account.currency(), BigInteger.valueOf(account.balance()), BigInteger::add));
            run.progress.at("adding up " + set, 0, 0);
        });
        sums.forEach((currency, sum) -> {
            if (sum.signum() != 0) {
                run.found(MoneyCheck.unbalanced(run, set, "the sum of " + currency, sum, BigInteger.ZERO));
            }
        });
        escrow.differences()
                .forEach(escrowed -> run.found(MoneyCheck.unbalanced(
                        run,
                        set,
                        "account " + escrowed.account() + ", against its orders,",
                        escrowed.balance(),
                        escrowed.due())));
    }

    private void advanceTo(long seq) {
        replay.advanceTo(seq, mayReplay, run.progress);
    }
}
