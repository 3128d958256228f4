package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.event.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One kind of thing in a Set's state, found by a text key. */
public final class Table<T> {
    private static final List<Table<?>> ALL = new ArrayList<>();

    public static final Table<Account> ACCOUNTS = new Table<>('a', Account.class);
    public static final Table<Order> ORDERS = new Table<>('o', Order.class);
    public static final Table<Hold> HOLDS = new Table<>('h', Hold.class);
    public static final Table<Receipt> RECEIPTS = new Table<>('r', Receipt.class);
    public static final Table<Deadline> DEADLINES = new Table<>('d', Deadline.class);
    public static final Table<Setting> SETTINGS = new Table<>('s', Setting.class);
    /** The steps that a saga or an operator has yet to deal with, by id. */
    public static final Table<Step> STEPS = new Table<>('p', Step.class);
    /** A view of {@link #STEPS} for fresh reads, by the id that a page comes after. Nothing is stored in it. */
    public static final Table<Steps> STEP_PAGES = new Table<>('P', Steps.class);
    /** Banks' finished steps, kept in case a bank changes its answer. */
    public static final Table<Step> PAST_STEPS = new Table<>('q', Step.class);

    /** The latest version of each, without its content. */
    public static final Table<Document> DOCUMENTS = new Table<>('t', Document.class);

    /** By payee. */
    public static final Table<Subscribers> SUBSCRIBERS = new Table<>('u', Subscribers.class);

    public static final Table<Notice> NOTICES = new Table<>('n', Notice.class);
    /** The notices whose turn it is, by endpoint and the time of their next try. */
    public static final Table<Notice.Link> DUE_NOTICES = new Table<>('w', Notice.Link.class);
    /** The last pending notice of each order at each endpoint. */
    public static final Table<Notice.Link> LAST_NOTICES = new Table<>('l', Notice.Link.class);

    private final char letter;
    private final Class<T> type;

    private Table(char letter, Class<T> type) {
        this.letter = letter;
        this.type = type;
        ALL.add(this);
    }

    public static List<Table<?>> all() {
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
