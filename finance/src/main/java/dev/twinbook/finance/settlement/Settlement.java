package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.settlement.MerchantResult.Outcome;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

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

    /** What {@link #settle} would do now. */
    public List<MerchantResult> plan(List<Destination> merchants, LocalDate day, ZoneId zone, Progress progress) {
        Period period = period(day, zone, progress);
        List<MerchantResult> plan = new ArrayList<>();
        UnresponsiveSets silent = new UnresponsiveSets();
        for (Destination merchant : merchants) {
            progress.at("working out what is owed", plan.size(), merchants.size());
            plan.add(silent.ask(merchant, () -> plan(merchant, day, period, progress)));
        }
        return plan;
    }

    /**
     * Sends the payouts, and gives the banks a moment to answer.
     *
     * @param registered asked in this run's turn, so that a destination which was changed before then is not paid
     */
    public List<MerchantResult> settle(
            Caller caller, Supplier<List<Destination>> registered, LocalDate day, ZoneId zone, Progress progress) {
        List<MerchantResult> sent = new ArrayList<>();
        UnresponsiveSets silent = new UnresponsiveSets();
        try (SettlementLock turn = new SettlementLock(control, caller, clock, progress)) {
            // Taking the turn has brought this city's copy of the control Set up to date.
            requireUnpaused();
            Period period = period(day, zone, progress);
            List<Destination> merchants = registered.get();
            for (Destination merchant : merchants) {
                progress.at("paying out", sent.size(), merchants.size());
                MerchantResult planned = silent.ask(merchant, () -> plan(merchant, day, period, progress));
                turn.keep();
                sent.add(
                        planned.outcome() == Outcome.WOULD_PAY
                                ? silent.ask(merchant, () -> pay(caller, day, merchant, planned))
                                : planned);
            }
        }
        MonotonicTime deadline = MonotonicTime.in(BANK_TIMEOUT);
        return sent.stream()
                .map(payout -> silent.ask(payout.account(), () -> answered(payout, deadline, progress), why -> payout))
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

    private MerchantResult plan(Destination merchant, LocalDate day, Period period, Progress progress) {
        String name = merchant.account();
        // The try first: the account that is read after it then shows the money that a refusal gave back.
        Payouts.Try current = payouts.currentTry(day, name);
        Account account = payouts.account(name).orElse(null);
        if (account == null) {
            return MerchantResult.passedOver(
                    merchant, Outcome.REFUSED, "there is no such account; remove it with 'twinbook payout-to'");
        }
        if (!Waiting.untilReached(
                "the SQL tables", () -> reports.versionOf(name), account.version(), TABLE_TIMEOUT, progress)) {
            throw new UnavailableException(
                    "the SQL tables lack the latest entries of " + name + "; see 'twinbook status'");
        }
        BigInteger owed = reports.unpaid(period, name);
        long amount = owed.min(BigInteger.valueOf(account.ownMoney()))
                .max(BigInteger.ZERO)
                .longValueExact();
        MerchantResult plan = new MerchantResult(
                name,
                merchant.channel(),
                merchant.destination(),
                account.currency(),
                currencies.scale(account.currency()),
                owed,
                account.ownMoney(),
                amount,
                Outcome.WOULD_PAY,
                current.id(),
                null);
        IdempotencyRecord earlier = current.receipt();
        if (earlier != null) {
            return plan.as(already(earlier.status()), 0, current.id(), null);
        }
        if (amount == 0) {
            return plan.as(owed.signum() > 0 ? Outcome.NOTHING_AVAILABLE : Outcome.NOTHING_OWED, 0, null, null);
        }
        try {
            payouts.check(merchant, account.currency());
            return plan;
        } catch (IllegalArgumentException e) {
            return plan.as(Outcome.REFUSED, amount, null, e.getMessage());
        }
    }

    private static Outcome already(Status status) {
        return status == Status.ACCEPTED ? Outcome.ALREADY_PAID : Outcome.ALREADY_PENDING;
    }

    private MerchantResult pay(Caller caller, LocalDate day, Destination merchant, MerchantResult plan) {
        String id = requireNonNull(plan.command());
        Reply reply = payouts.send(caller, id, day, merchant, plan.amount(), requireNonNull(plan.currency()));
        return reply.duplicate() && reply.status() != Status.REJECTED
                ? plan.as(already(reply.status()), 0, id, null)
                : plan.as(Outcome.of(reply.status()), plan.amount(), id, reply.message());
    }

    private MerchantResult answered(MerchantResult payout, MonotonicTime deadline, Progress progress) {
        MerchantResult latest = payout;
        while (latest.outcome() == Outcome.PENDING) {
            String id = requireNonNull(payout.command());
            latest = payouts.receipt(payout.account(), id)
                    .map(remembered ->
                            payout.as(Outcome.of(remembered.status()), payout.amount(), id, remembered.message()))
                    .orElse(payout);
            if (latest.outcome() != Outcome.PENDING || deadline.hasPassed()) {
                break;
            }
            Waiting.pause(POLL_INTERVAL, progress);
        }
        return latest;
    }
}
