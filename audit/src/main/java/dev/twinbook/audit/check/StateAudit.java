package dev.twinbook.audit.check;

import dev.twinbook.audit.replay.Family;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.redis.CacheServer;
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
    private record Due(StateCopy copy, Mark mark) {}

    private final Pass pass;
    private final Replay replay;
    private final String set;
    private final BooleanSupplier mayReplay;
    private final Marks marks;
    private final List<StateCopy> pending = new ArrayList<>();

    StateAudit(Pass pass, Replay replay, BooleanSupplier mayReplay) {
        this.pass = pass;
        this.replay = replay;
        this.mayReplay = mayReplay;
        set = replay.set();
        marks = new Marks(pass, set);
    }

    /** @param others further copies, which the caller closes */
    void compareWithProjections(List<StateCopy> others, Predicate<Family<?>> wanted) {
        List<CacheServer> servers = new ArrayList<>(List.of(new CacheServer(pass.site.redis())));
        try {
            List<StateCopy> copies = new ArrayList<>();
            pass.attempt(servers.get(0).name(), () -> {
                servers.addAll(servers.get(0).replicas());
                servers.forEach(server ->
                        pass.attempt(server.name(), () -> copies.add(ShelvedCopy.redis(pass, server, set, wanted))));
            });
            copies.add(ShelvedCopy.sql(pass, set, wanted));
            copies.addAll(others);
            compare(copies);
        } finally {
            servers.forEach(CacheServer::close);
        }
    }

    void compare(List<StateCopy> copies) {
        long head = pass.site.headSeq(set);
        for (StateCopy copy : copies) {
            pass.attempt(copy.name(), () -> {
                copy.await(marks, head);
                pending.add(copy);
            });
        }
        // The first stretch is the long one, and the copies move on meanwhile, so their marks are read again after it.
        earliest().ifPresent(due -> advanceTo(due.mark().seq()));
        for (Optional<Due> next = earliest(); next.isPresent(); next = earliest()) {
            Due due = next.get();
            long seq = due.mark().seq();
            long headThen = pass.site.headSeq(set);
            pending.remove(due.copy());
            advanceTo(seq);
            pass.attempt(due.copy().name(), () -> {
                String note = seq < replay.position().seq()
                        ? "it is behind the audit's replay"
                        : due.copy().compare(replay, due.mark());
                pass.stood(set, due.copy().name(), seq, headThen, note);
            });
        }
    }

    /** Drops the copies that cannot be compared. */
    private Optional<Due> earliest() {
        List<Due> due = new ArrayList<>();
        for (StateCopy copy : pending) {
            pass.attempt(
                    copy.name(),
                    () -> marks.vouch(copy.name(), copy.mark()).ifPresent(mark -> due.add(new Due(copy, mark))));
        }
        pending.retainAll(due.stream().map(Due::copy).toList());
        return due.stream().min(Comparator.comparingLong(each -> each.mark().seq()));
    }

    /** Replays up to a seq, and checks that each currency sums to zero there. */
    void checkSums(long seq) {
        advanceTo(seq);
        Map<String, BigInteger> sums = new TreeMap<>();
        Family.ACCOUNTS.pages(replay.state()).forEach(accounts -> {
            accounts.forEach(
                    account -> sums.merge(account.currency(), BigInteger.valueOf(account.balance()), BigInteger::add));
            pass.progress.at("adding up " + set, 0, 0);
        });
        sums.forEach((currency, sum) -> {
            if (sum.signum() != 0) {
                pass.found(MoneyCheck.unbalanced(pass, set, "the sum of " + currency, sum, BigInteger.ZERO));
            }
        });
    }

    private void advanceTo(long seq) {
        replay.advanceTo(seq, mayReplay, pass.progress);
    }
}
