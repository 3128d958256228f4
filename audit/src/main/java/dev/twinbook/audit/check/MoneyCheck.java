package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks, at a consistent cut, that money on its way is the same on both sides. It is shown every event in the cut. */
final class MoneyCheck {
    /** Two Sets' clearing accounts for each other; the lesser name is first. */
    private record Pair(String one, String other, String currency) {
        static Pair of(String a, String b, String currency) {
            return a.compareTo(b) < 0 ? new Pair(a, b, currency) : new Pair(b, a, currency);
        }
    }

    private final AuditRun run;
    private final Map<String, Step> open = new HashMap<>();
    private final Map<String, Long> balances = new HashMap<>();
    private final Set<Pair> pairs = new HashSet<>();
    private final Map<String, BigInteger> dueInFlight = new TreeMap<>();

    MoneyCheck(AuditRun run) {
        this.run = run;
    }

    static Finding unbalanced(AuditRun run, String set, String subject, BigInteger found, BigInteger due) {
        return new Finding(
                Finding.Store.LOG,
                LogCheck.nameOf(run.site.city()),
                set,
                Finding.Kind.UNBALANCED,
                subject,
                found.toString(),
                due.toString(),
                false);
    }

    void add(Event event) {
        if (event.steps().isEmpty() && event.cause() == null) {
            return;
        }
        for (Step step : event.steps()) {
            if (step.state() == Step.State.OPEN) {
                open.put(step.id(), step);
            } else {
                open.remove(step.id());
            }
            dueInFlight.put(SystemAccounts.inFlight(step.currency(), event.set()), BigInteger.ZERO);
        }
        for (Account account : event.accounts()) {
            if (SystemAccounts.isInTransit(account.account())) {
                balances.put(account.account(), account.balance());
                if (event.cause() != null) {
                    pairs.add(Pair.of(event.set(), event.cause().set(), account.currency()));
                }
            }
        }
    }

    void finish(Cut cut) {
        open.values().stream()
                .filter(step -> step.kind().outgoing())
                .forEach(step -> dueInFlight.merge(
                        SystemAccounts.inFlight(step.currency(), Names.setOf(step.account())),
                        BigInteger.valueOf(step.amount()),
                        BigInteger::add));
        dueInFlight.forEach((account, due) -> require(
                Names.setOf(account), "account " + account + ", against its open steps,", balance(account), due));

        Map<Pair, BigInteger> delivered = deliveredButOpen(cut);
        for (Pair pair : pairs) {
            String here = SystemAccounts.clearing(pair.other(), pair.currency(), pair.one());
            String there = SystemAccounts.clearing(pair.one(), pair.currency(), pair.other());
            require(
                    pair.one(),
                    "the sum of " + here + " and " + there,
                    balance(here).add(balance(there)),
                    delivered.getOrDefault(pair, BigInteger.ZERO));
        }
    }

    /** What peers have booked for steps that their own Sets have yet to finish. */
    private Map<Pair, BigInteger> deliveredButOpen(Cut cut) {
        Map<String, Step> byCommand = new HashMap<>();
        open.values().stream()
                .filter(step -> !step.kind().atBank())
                .forEach(step -> byCommand.put(BetweenSets.delivery(step).id(), step));
        Map<Pair, BigInteger> delivered = new HashMap<>();
        LogReader log = run.site.log();
        for (String peer :
                byCommand.values().stream().map(Step::peer).distinct().toList()) {
            log.follow(peer, Position.START, cut.end(peer).seq(), batch -> {
                for (Event event : log.batchReader().events(batch)) {
                    Step step = event.cause() == null ? null : byCommand.get(event.command());
                    if (step != null && step.peer().equals(peer) && event.status() == Status.ACCEPTED) {
                        delivered.merge(
                                Pair.of(peer, Names.setOf(step.account()), step.currency()),
                                BigInteger.valueOf(step.kind().outgoing() ? -step.amount() : step.amount()),
                                BigInteger::add);
                    }
                }
                run.progress.at(
                        "finding money on its way to " + peer,
                        batch.lastSeq(),
                        cut.end(peer).seq());
            });
        }
        return delivered;
    }

    private BigInteger balance(String account) {
        return BigInteger.valueOf(balances.getOrDefault(account, 0L));
    }

    private void require(String set, String subject, BigInteger found, BigInteger due) {
        if (!found.equals(due)) {
            run.found(unbalanced(run, set, subject, found, due));
        }
    }
}
