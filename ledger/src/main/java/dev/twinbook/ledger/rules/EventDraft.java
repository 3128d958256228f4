package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.BatchPlace;
import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.NotificationChange;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.PartChange;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The event that a rule is building, over a state that it can only read. */
final class EventDraft {
    final StateView state;
    final Command command;
    final DecisionContext context;
    final Authorizer authorizer;

    private final Map<String, AccountDraft> accounts = new LinkedHashMap<>(4);
    private final List<Entry> entries = new ArrayList<>(2);

    @Nullable
    Order order;

    @Nullable
    List<PartChange> partChanges;

    @Nullable
    Hold hold;

    @Nullable
    String reverses;

    @Nullable
    Setting setting;

    @Nullable
    Cause cause;

    @Nullable
    NotificationChange notifying;

    @Nullable
    Document document;

    @Nullable
    Approval approval;

    /** Who first sent a command that is restored. Null for the caller. */
    @Nullable
    Origin origin;

    /** By approval type and currency, what the members of the batch have come to so far. Null outside a batch. */
    @Nullable
    Map<String, Map<String, Long>> amountsInBatch;

    /** Set through {@link EffectiveDates}, which checks it. */
    @Nullable
    LocalDate effectiveOn;

    /** Whether the event is history from another ledger. */
    boolean imported;

    @Nullable
    Long upTo;

    @Nullable
    BatchPlace batch;

    /** The events of a batch's members, which come before this one. */
    List<Event> memberEvents = List.of();

    private @Nullable String batchReference;
    private Map<String, Long> spentInBatch = Map.of();

    /** The reference of what the event reverses or returns. */
    @Nullable
    String originalReference;

    List<Step> steps = List.of();
    Status status = Status.ACCEPTED;

    /** The earlier command that this event answers, in place of the one being decided. */
    Step.@Nullable Opening answers;

    /** Why the answer is a rejection, or waits for an approval. */
    @Nullable
    Refusal refusal;

    EventDraft(StateView state, Caller caller, Command command, DecisionContext context) {
        this.state = state;
        this.command = command;
        this.context = context;
        this.authorizer = new Authorizer(caller, command);
    }

    /** Makes this the draft of the member that a batch is at. */
    void joinBatch(EventDraft whole, Map<String, Long> spentByEarlierMembers) {
        batch = whole.batch;
        batchReference = whole.command.reference();
        spentInBatch = spentByEarlierMembers;
    }

    void noteSpending(Map<String, Long> spent) {
        accounts.forEach((name, account) -> spent.put(name, account.spentByThisCommand()));
    }

    void requireHere(String name) throws Refusal {
        if (!Names.isIn(name, context.set())) {
            throw new Refusal(Reason.WRONG_SET, name + " is not in the Set " + context.set());
        }
    }

    /** An account of this Set that is not closed. */
    AccountDraft account(String name) throws Refusal {
        requireHere(name);
        AccountDraft account = find(name);
        if (account == null) {
            throw new Refusal(Reason.UNKNOWN_ACCOUNT, "there is no account " + name);
        }
        if (account.status == Account.Status.CLOSED) {
            throw new Refusal(Reason.ACCOUNT_CLOSED, name + " is closed");
        }
        return account;
    }

    AccountDraft account(String name, String currency) throws Refusal {
        AccountDraft account = account(name);
        if (!account.currency.equals(currency)) {
            throw new Refusal(Reason.CURRENCY_MISMATCH, name + " is in " + account.currency + ", not " + currency);
        }
        return account;
    }

    /** An account that is known to exist, whatever its status. */
    AccountDraft existing(String name) {
        return requireNonNull(find(name));
    }

    /** An account that exists, and must take a debt. A closed one comes back frozen, for an admin to look at. */
    AccountDraft debtor(String name) {
        AccountDraft account = existing(name);
        if (account.status == Account.Status.CLOSED) {
            account.status = Account.Status.FROZEN;
        }
        return account;
    }

    /** One of {@link SystemAccounts}, opened if this is its first use. */
    AccountDraft ownAccount(String name, String currency) {
        AccountDraft account = find(name);
        return account != null ? account : open(name, currency, SystemAccounts.mayBeOverdrawn(name));
    }

    AccountDraft open(String name, String currency, boolean allowNegative) {
        return track(new Account(name, currency, 0, 0, Account.Status.OPEN, 0, allowNegative, null, 0, 0, 0, 0L));
    }

    private @Nullable AccountDraft find(String name) {
        AccountDraft drafted = accounts.get(name);
        if (drafted != null) {
            return drafted;
        }
        Account stored = state.get(StateTable.ACCOUNTS, name);
        return stored == null ? null : track(stored);
    }

    private AccountDraft track(Account account) {
        AccountDraft drafted = new AccountDraft(account, entries, spentInBatch.getOrDefault(account.account(), 0L));
        accounts.put(account.account(), drafted);
        return drafted;
    }

    /** Forgets the changes so far. */
    void startOver() {
        accounts.clear();
        entries.clear();
        order = null;
        partChanges = null;
        hold = null;
        reverses = null;
        effectiveOn = null;
        imported = false;
        upTo = null;
        originalReference = null;
        setting = null;
        document = null;
        approval = null;
        steps = List.of();
        status = Status.ACCEPTED;
        answers = null;
        refusal = null;
    }

    void reject(Refusal why) {
        status = Status.REJECTED;
        refusal = why;
    }

    /** The command's reference, or else that of what it undoes, of its order or of its batch. */
    @Nullable
    String reference() {
        if (command.reference() != null) {
            return command.reference();
        }
        String inherited = originalReference != null || order == null
                ? originalReference
                : order.terms().reference();
        return inherited != null ? inherited : batchReference;
    }

    /** The command, for a later event to answer. */
    Step.Opening opening() {
        return new Step.Opening(
                command.id(),
                command.digest(),
                origin(),
                reference(),
                context.generation(),
                context.seq(),
                context.time(),
                context.day());
    }

    private Origin origin() {
        return origin == null ? authorizer.caller().origin() : origin;
    }

    Event toRejection(Refusal why) {
        startOver();
        reject(why);
        return toEvent(EventType.REJECTED);
    }

    Event toEvent(EventType type) {
        List<Account> changed = new ArrayList<>(accounts.size());
        for (AccountDraft account : accounts.values()) {
            account.addIfChanged(changed);
        }
        return new Event(
                context.set(),
                context.generation(),
                context.seq() + memberEvents.size(),
                context.time(),
                type,
                answers == null ? command.id() : answers.command(),
                answers == null ? command.digest() : answers.digest(),
                answers == null ? origin() : answers.origin(),
                status,
                refusal == null ? null : refusal.reason,
                refusal == null ? null : refusal.explanation,
                answers == null ? reference() : answers.reference(),
                command.metadata(),
                entries,
                changed,
                order,
                hold,
                reverses,
                setting,
                steps,
                cause,
                notifying,
                document,
                effectiveOn,
                imported,
                upTo,
                batch,
                partChanges,
                approval);
    }
}
