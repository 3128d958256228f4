package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.event.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One kind of thing in a Set's state, found by a text key. */
public final class StateTable<T> {
    private static final List<StateTable<?>> ALL = new ArrayList<>();

    public static final StateTable<Account> ACCOUNTS = new StateTable<>('a', Account.class);
    public static final StateTable<Order> ORDERS = new StateTable<>('o', Order.class);
    /** By the id of the chargeback or refund. */
    public static final StateTable<OrderDebit> ORDER_DEBITS = new StateTable<>('O', OrderDebit.class);

    public static final StateTable<Hold> HOLDS = new StateTable<>('h', Hold.class);
    public static final StateTable<IdempotencyRecord> IDEMPOTENCY_RECORDS =
            new StateTable<>('r', IdempotencyRecord.class);
    public static final StateTable<Deadline> DEADLINES = new StateTable<>('d', Deadline.class);
    public static final StateTable<Setting> SETTINGS = new StateTable<>('s', Setting.class);
    /** The steps that a saga or an operator has yet to deal with, by id. */
    public static final StateTable<Step> STEPS = new StateTable<>('p', Step.class);
    /** A view of {@link #STEPS} for fresh reads, by the id that a page comes after. Nothing is stored in it. */
    public static final StateTable<StepPage> STEP_PAGES = new StateTable<>('P', StepPage.class);
    /** A view for fresh reads, under any key: how far the Set's log has got. Nothing is stored in it. */
    public static final StateTable<LastSeq> LAST_SEQ = new StateTable<>('S', LastSeq.class);

    /** Banks' finished steps, kept in case a bank changes its answer. */
    public static final StateTable<Step> PAST_STEPS = new StateTable<>('q', Step.class);

    /** The commands that wait for an approval, by {@link ApprovalPage#keyOf}. */
    public static final StateTable<Approval> APPROVALS = new StateTable<>('v', Approval.class);

    /** Those that were declined or expired, by the command's id. */
    public static final StateTable<Approval> UNAPPROVED = new StateTable<>('x', Approval.class);

    /** A view of {@link #APPROVALS} for fresh reads, by the key that a page comes after. Nothing is stored in it. */
    public static final StateTable<ApprovalPage> APPROVAL_PAGES = new StateTable<>('V', ApprovalPage.class);

    /** The latest version of each, without its content. */
    public static final StateTable<Document> DOCUMENTS = new StateTable<>('t', Document.class);

    /** By payee. */
    public static final StateTable<Subscribers> SUBSCRIBERS = new StateTable<>('u', Subscribers.class);

    /** Under one key. */
    public static final StateTable<NotifiedPrefixes> NOTIFIED_PREFIXES = new StateTable<>('U', NotifiedPrefixes.class);

    public static final StateTable<Notice> NOTICES = new StateTable<>('n', Notice.class);
    /** The notices whose turn it is, by endpoint and the time of their next try. */
    public static final StateTable<Notice.QueueLink> DUE_NOTICES = new StateTable<>('w', Notice.QueueLink.class);
    /** The last pending notice of each order at each endpoint. */
    public static final StateTable<Notice.QueueLink> LAST_NOTICES = new StateTable<>('l', Notice.QueueLink.class);

    private final char letter;
    private final Class<T> type;

    private StateTable(char letter, Class<T> type) {
        this.letter = letter;
        this.type = type;
        ALL.add(this);
    }

    public static List<StateTable<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    /** What sets its keys apart from other tables' in one store. */
    public char letter() {
        return letter;
    }

    public Class<T> type() {
        return type;
    }
}
