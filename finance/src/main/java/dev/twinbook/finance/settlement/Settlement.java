package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.MerchantDues;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.settlement.MerchantResult.Outcome;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pays each registered merchant what it was owed at the end of a day. */
public final class Settlement {
    private static final Duration TABLE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration BANK_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final ControlView view;
    private final ControlWriter control;
    private final Payouts payouts;
    private final Reports reports;
    private final Currencies currencies;
    private final InstantSource clock;

    public Settlement(
            ControlView view,
            ControlWriter control,
            Payouts payouts,
            Reports reports,
            Currencies currencies,
            InstantSource clock) {
        this.view = view;
        this.control = control;
        this.payouts = payouts;
        this.reports = reports;
        this.currencies = currencies;
        this.clock = clock;
    }

    /** @param payout null if there is nothing to send */
    private record Planned(MerchantResult result, BankSteps.@Nullable Payout payout) {}

    /** Merchants of one Set, which are read and paid together. */
    private record Page(String set, List<Destination> merchants) {
        static List<Page> of(List<Destination> merchants) {
            List<Page> pages = new ArrayList<>();
            merchants.stream()
                    .collect(Collectors.groupingBy(merchant -> Names.setOf(merchant.account())))
                    .forEach((set, all) -> {
                        for (int from = 0; from < all.size(); from += SetBatches.SIZE) {
                            pages.add(new Page(set, all.subList(from, Math.min(all.size(), from + SetBatches.SIZE))));
                        }
                    });
            return pages;
        }

        List<Planned> unreachable(String why) {
            return merchants.stream()
                    .map(merchant -> new Planned(MerchantResult.passedOver(merchant, Outcome.UNREACHABLE, why), null))
                    .toList();
        }
    }

    /** What {@link #settle} would do now. */
    public List<MerchantResult> plan(List<Destination> merchants, LocalDate day, ZoneId zone, Progress progress) {
        Period period = period(day, zone, progress);
        Map<String, MerchantResult> results = new HashMap<>();
        UnresponsiveSets silent = new UnresponsiveSets();
        AwaitedPayouts awaited = new AwaitedPayouts(payouts.sets);
        for (Page page : Page.of(merchants)) {
            progress.at("working out what is owed", results.size(), merchants.size());
            silent.ask(page.set(), () -> plan(page, day, period, awaited, progress), page::unreachable)
                    .forEach(planned -> results.put(planned.result().account(), planned.result()));
        }
        return inOrder(merchants, results);
    }

    /**
     * Sends the payouts, and gives the banks a moment to answer.
     *
     * @param registered asked in this run's turn, so that a destination which was changed before then is not paid
     */
    public List<MerchantResult> settle(
            Caller caller, Supplier<List<Destination>> registered, LocalDate day, ZoneId zone, Progress progress) {
        Map<String, MerchantResult> results = new HashMap<>();
        List<MerchantResult> atBanks = new ArrayList<>();
        UnresponsiveSets silent = new UnresponsiveSets();
        AwaitedPayouts awaited = new AwaitedPayouts(payouts.sets);
        List<Destination> merchants;
        try (SettlementLock turn = new SettlementLock(control, caller, clock, progress)) {
            // Taking the turn has brought this city's copy of the control Set up to date.
            requireUnpaused();
            Period period = period(day, zone, progress);
            merchants = registered.get();
            for (Page page : Page.of(merchants)) {
                progress.at("paying out", results.size(), merchants.size());
                List<Planned> plan =
                        silent.ask(page.set(), () -> plan(page, day, period, awaited, progress), page::unreachable);
                turn.keep();
                for (Planned sent : silent.ask(page.set(), () -> pay(caller, day, plan), why -> unknown(plan, why))) {
                    results.put(sent.result().account(), sent.result());
                    if (sent.result().outcome() == Outcome.PENDING
                            && sent.payout() != null
                            && !sent.payout().byFile()) {
                        atBanks.add(sent.result());
                    }
                }
            }
        }
        awaitBanks(atBanks, silent, progress).forEach(answered -> results.put(answered.account(), answered));
        return inOrder(merchants, results);
    }

    private static List<MerchantResult> inOrder(List<Destination> merchants, Map<String, MerchantResult> results) {
        return merchants.stream()
                .map(merchant -> requireNonNull(results.get(merchant.account())))
                .toList();
    }

    private void requireUnpaused() {
        view.refresh();
        if (Pause.in(view).paused()) {
            throw new IllegalArgumentException(
                    "settlement is paused, as a backup cannot know of later payouts; compare the books with the banks' statements, then run 'twinbook resume'");
        }
    }

    private Period period(LocalDate day, ZoneId zone, Progress progress) {
        if (day.isAfter(LocalDate.ofInstant(clock.instant(), zone))) {
            throw new IllegalArgumentException(day + " has not begun in " + zone);
        }
        return reports.calendar().period(new Days(null, day, zone), progress);
    }

    private List<Planned> plan(Page page, LocalDate day, Period period, AwaitedPayouts awaited, Progress progress) {
        Map<String, BigInteger> awaiting = awaited.in(page.set());
        List<String> names = page.merchants().stream().map(Destination::account).toList();
        // The tries first: an account that is read after them shows the money that a refusal gave back.
        Map<String, Payouts.Try> tries = payouts.currentTries(day, page.set(), names);
        Map<String, Account> accounts = payouts.sets.readAll(page.set(), StateTable.ACCOUNTS, names);
        List<Account> found = List.copyOf(accounts.values());
        if (!Waiting.untilReached(
                "the SQL tables", () -> reports.countCurrent(found), found.size(), TABLE_TIMEOUT, progress)) {
            throw new UnavailableException(
                    "the SQL tables lack the latest entries of the Set " + page.set() + "; see 'twinbook status'");
        }
        Instant now = clock.instant();
        Instant end = period.days().end().filter(now::isAfter).orElse(now);
        Map<String, MerchantDues> dues = reports.dues(
                period,
                page.set(),
                page.merchants().stream()
                        .map(merchant -> SettlementTerms.of(merchant).periodsBefore(end, merchant.account()))
                        .toList());
        List<Planned> plan = new ArrayList<>();
        for (Destination merchant : page.merchants()) {
            String name = merchant.account();
            Account account = accounts.get(name);
            plan.add(
                    account == null
                            ? new Planned(
                                    MerchantResult.passedOver(
                                            merchant,
                                            Outcome.REFUSED,
                                            "there is no such account; remove it with 'twinbook payout-to'"),
                                    null)
                            : plan(
                                    merchant,
                                    account,
                                    requireNonNull(dues.get(name)),
                                    requireNonNull(tries.get(name)),
                                    awaiting.getOrDefault(name, BigInteger.ZERO)));
        }
        return plan;
    }

    private Planned plan(
            Destination merchant, Account account, MerchantDues dues, Payouts.Try current, BigInteger awaiting) {
        SettlementTerms terms = SettlementTerms.of(merchant);
        BigInteger reserved = terms.reserved(dues);
        BigInteger delayed = terms.delayed(dues);
        BigInteger owed = dues.owed().subtract(awaiting);
        long amount = owed.min(BigInteger.valueOf(account.ownMoney()).subtract(awaiting))
                .subtract(reserved)
                .subtract(delayed)
                .max(BigInteger.ZERO)
                .longValueExact();
        MerchantResult plan = new MerchantResult(
                merchant.account(),
                merchant.channel(),
                merchant.destination(),
                account.currency(),
                currencies.scale(account.currency()),
                owed,
                account.ownMoney(),
                reserved,
                delayed,
                amount,
                Outcome.WOULD_PAY,
                current.id(),
                null);
        IdempotencyRecord earlier = current.receipt();
        if (earlier != null && current.unapproved() != null) {
            Outcome outcome =
                    current.unapproved().state() == Approval.State.EXPIRED ? Outcome.EXPIRED : Outcome.DECLINED;
            return new Planned(plan.as(outcome, 0, current.id(), earlier.message()), null);
        }
        if (earlier != null) {
            return new Planned(plan.as(already(earlier.status(), earlier.reason()), 0, current.id(), null), null);
        }
        if (amount == 0) {
            return new Planned(
                    plan.as(owed.signum() > 0 ? Outcome.NOTHING_AVAILABLE : Outcome.NOTHING_OWED, 0, null, null), null);
        }
        if (amount < terms.minimum()) {
            return new Planned(plan.as(Outcome.BELOW_MINIMUM, 0, null, null), null);
        }
        try {
            return new Planned(plan, payouts.action(merchant, amount, account.currency()));
        } catch (IllegalArgumentException e) {
            return new Planned(plan.as(Outcome.REFUSED, amount, null, e.getMessage()), null);
        }
    }

    private static Outcome already(Status status, @Nullable Reason reason) {
        if (reason == Reason.AWAITING_APPROVAL) {
            return Outcome.AWAITING_APPROVAL;
        }
        return status == Status.ACCEPTED ? Outcome.ALREADY_PAID : Outcome.ALREADY_PENDING;
    }

    private List<Planned> pay(Caller caller, LocalDate day, List<Planned> plan) {
        List<Command> commands = plan.stream()
                .filter(planned -> planned.payout() != null)
                .map(planned -> Payouts.command(
                        requireNonNull(planned.result().command()), day, requireNonNull(planned.payout())))
                .toList();
        Iterator<Reply> replies = payouts.sets.sendAll(caller, commands).iterator();
        List<Planned> sent = new ArrayList<>();
        for (Planned planned : plan) {
            sent.add(
                    planned.payout() == null
                            ? planned
                            : new Planned(after(planned.result(), replies.next()), planned.payout()));
        }
        return sent;
    }

    private static MerchantResult after(MerchantResult plan, Reply reply) {
        Outcome outcome =
                reply.reason() == Reason.AWAITING_APPROVAL ? Outcome.AWAITING_APPROVAL : Outcome.of(reply.status());
        return reply.duplicate() && reply.status() != Status.REJECTED
                ? plan.as(already(reply.status(), reply.reason()), 0, plan.command(), null)
                : plan.as(outcome, plan.amount(), plan.command(), reply.message());
    }

    /** The Set may or may not have taken the payouts. */
    private static List<Planned> unknown(List<Planned> plan, String why) {
        return plan.stream()
                .map(planned -> planned.payout() == null
                        ? planned
                        : new Planned(
                                planned.result()
                                        .as(
                                                Outcome.UNREACHABLE,
                                                0,
                                                planned.result().command(),
                                                why),
                                null))
                .toList();
    }

    /** @return the payouts that their banks have answered in time */
    private List<MerchantResult> awaitBanks(List<MerchantResult> sent, UnresponsiveSets silent, Progress progress) {
        List<MerchantResult> answered = new ArrayList<>();
        Map<String, List<MerchantResult>> pending = new HashMap<>();
        sent.forEach(payout -> pending.computeIfAbsent(Names.setOf(payout.account()), set -> new ArrayList<>())
                .add(payout));
        MonotonicTime deadline = MonotonicTime.in(BANK_TIMEOUT);
        while (true) {
            pending.replaceAll((set, payoutsOfSet) ->
                    silent.ask(set, () -> stillPending(set, payoutsOfSet, answered), why -> List.of()));
            pending.values().removeIf(List::isEmpty);
            if (pending.isEmpty() || deadline.hasPassed()) {
                return answered;
            }
            Waiting.pause(POLL_INTERVAL, progress);
        }
    }

    private List<MerchantResult> stillPending(String set, List<MerchantResult> sent, List<MerchantResult> answered) {
        List<String> ids =
                sent.stream().map(payout -> requireNonNull(payout.command())).toList();
        Map<String, IdempotencyRecord> records = payouts.sets.readAll(set, StateTable.IDEMPOTENCY_RECORDS, ids);
        List<MerchantResult> pending = new ArrayList<>();
        for (MerchantResult payout : sent) {
            IdempotencyRecord remembered = records.get(payout.command());
            if (remembered == null || remembered.status() == Status.PENDING) {
                pending.add(payout);
            } else {
                answered.add(payout.as(
                        Outcome.of(remembered.status()), payout.amount(), payout.command(), remembered.message()));
            }
        }
        return pending;
    }
}
