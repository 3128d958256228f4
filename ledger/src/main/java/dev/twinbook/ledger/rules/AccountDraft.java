package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Limits;
import dev.twinbook.schemas.reply.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An account while a rule works on it, with the checks that guard its money. */
final class AccountDraft {
    final String name;
    final String currency;
    Account.Status status;

    @Nullable
    Limits limits;

    long openItems;
    boolean listedEvenIfUnchanged;

    private @Nullable Long metadataSeq;

    private final Account before;
    private final List<Entry> entries;
    private long balance;
    private long held;
    private long version;
    private long spentDay;
    private long spent;
    private long spentByThisCommand;

    /** @param spentInBatch what earlier members of the same batch took, which counts as one payment with this one */
    AccountDraft(Account before, List<Entry> entries, long spentInBatch) {
        this.before = before;
        this.entries = entries;
        name = before.account();
        currency = before.currency();
        status = before.status();
        limits = before.limits();
        openItems = before.openItems();
        metadataSeq = before.metadataSeq();
        balance = before.balance();
        held = before.held();
        version = before.version();
        spentDay = before.spentDay();
        spent = before.spent();
        spentByThisCommand = spentInBatch;
    }

    long spentByThisCommand() {
        return spentByThisCommand;
    }

    /** The account keeps only the event's seq, since its snapshot travels in the event of every payment. */
    void takeMetadataOf(long seq) {
        metadataSeq = seq;
    }

    boolean isEmpty() {
        return balance == 0 && held == 0 && openItems == 0;
    }

    void requireUnfrozen() throws Refusal {
        if (status == Account.Status.FROZEN) {
            throw new Refusal(Reason.ACCOUNT_FROZEN, name + " is frozen");
        }
    }

    /** Checks that this much may go out, and counts it towards the limits. It moves nothing. */
    void spend(long amount, long day) throws Refusal {
        spendRegardlessOfFunds(amount, day);
        if (!before.allowNegative() && amount > Account.available(ownMoney(), limits)) {
            throw new Refusal(Reason.INSUFFICIENT_FUNDS, name + " has too little available");
        }
    }

    /** As {@link #spend}, but only a freeze or a limit refuses it. */
    void spendRegardlessOfFunds(long amount, long day) throws Refusal {
        requireUnfrozen();
        long spentToday = spentDay == day ? spent : 0;
        requireWithinPerPayment(amount, spentByThisCommand);
        if (limits != null && limits.perDay() != null && amount > limits.perDay() - spentToday) {
            throw new Refusal(Reason.LIMIT_EXCEEDED, name + " would pass its limit for the day");
        }
        spentDay = day;
        spent = cappedSum(spentToday, amount);
        spentByThisCommand = cappedSum(spentByThisCommand, amount);
    }

    void requireWithinPerPayment(long amount, long besides) throws Refusal {
        if (limits != null && limits.perPayment() != null && amount > limits.perPayment() - besides) {
            throw new Refusal(Reason.LIMIT_EXCEEDED, name + " would pass its limit for one payment");
        }
    }

    /** What is neither held nor credit. It is negative while the account is overdrawn. */
    long ownMoney() {
        return balance - held;
    }

    void requireOwnMoney(long amount) throws Refusal {
        if (amount > ownMoney()) {
            throw new Refusal(Reason.INSUFFICIENT_FUNDS, name + " has too little money of its own");
        }
    }

    /** Money that was counted on that day did not go out after all. */
    void unspend(long amount, long day) {
        if (spentDay == day) {
            spent = Math.max(0, spent - amount);
        }
    }

    /** Adds an entry: positive is a credit. */
    void post(long amount) throws Refusal {
        if (amount != 0) {
            change(amount, 0);
            entries.add(new Entry(name, currency, amount, balance, ++version));
        }
    }

    /** Reserves money, or frees it when negative. */
    void reserve(long amount) throws Refusal {
        change(0, amount);
    }

    private void change(long balanceBy, long heldBy) throws Refusal {
        try {
            balance = Math.addExact(balance, balanceBy);
            held = Math.addExact(held, heldBy);
            long unusedAvailable = Math.subtractExact(balance, held);
        } catch (ArithmeticException e) {
            throw new Refusal(Reason.OVERFLOW, "the balance of " + name + " would not fit in 64 bits");
        }
    }

    void addIfChanged(List<Account> changed) {
        Account after = at(version);
        if (version > before.version()) {
            changed.add(after);
        } else if (listedEvenIfUnchanged || !after.equals(before) || (version == 0 && !Names.isOwn(name))) {
            changed.add(at(version + 1));
        }
    }

    private Account at(long atVersion) {
        return new Account(
                name,
                currency,
                balance,
                held,
                status,
                atVersion,
                before.allowNegative(),
                limits,
                spentDay,
                spent,
                openItems,
                metadataSeq);
    }

    private static long cappedSum(long a, long b) {
        return a > Long.MAX_VALUE - b ? Long.MAX_VALUE : a + b;
    }
}
