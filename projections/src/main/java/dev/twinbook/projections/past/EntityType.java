package dev.twinbook.projections.past;

import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accounts, orders, holds or documents. Events carry whole snapshots of each, and stores keep the latest. */
public record EntityType<T>(
        String noun, StateTable<T> table, Function<T, String> name, Function<Event, List<T>> snapshots) {
    public static final EntityType<Account> ACCOUNTS =
            new EntityType<>("account", StateTable.ACCOUNTS, Account::account, Event::accounts);
    public static final EntityType<Order> ORDERS =
            new EntityType<>("order", StateTable.ORDERS, Order::order, event -> listOf(event.order()));
    public static final EntityType<Hold> HOLDS =
            new EntityType<>("hold", StateTable.HOLDS, Hold::hold, event -> listOf(event.hold()));

    public static final EntityType<Document> DOCUMENTS = new EntityType<>(
            "document",
            StateTable.DOCUMENTS,
            Document::document,
            event -> event.document() == null
                    ? List.of()
                    : List.of(event.document().withoutContent()));

    private static final String AFTER_ALL = Character.toString(Character.MAX_CODE_POINT);
    private static final int PAGE = 2_000;

    private static <T> List<T> listOf(@Nullable T snapshot) {
        return snapshot == null ? List.of() : List.of(snapshot);
    }

    /** A quicker fold than the writer's, for a replay that is only compared with Redis and SQL. */
    public static void keepSnapshots(State state, Event event) {
        ACCOUNTS.keep(state, event);
        ORDERS.keep(state, event);
        HOLDS.keep(state, event);
        DOCUMENTS.keep(state, event);
    }

    private void keep(State state, Event event) {
        snapshots.apply(event).forEach(snapshot -> state.put(table, name.apply(snapshot), snapshot));
    }

    /** All that a state has, in the order of their names. */
    public Iterable<List<T>> pages(StoredState state) {
        state.saveNow();
        return () -> Stream.iterate(
                        state.scan(table, "", AFTER_ALL, PAGE),
                        page -> !page.isEmpty(),
                        page -> state.scan(table, name.apply(page.get(page.size() - 1)) + '\0', AFTER_ALL, PAGE))
                .iterator();
    }

    public boolean hasMoreThan(int count, StoredState state) {
        state.saveNow();
        return state.scan(table, "", AFTER_ALL, count + 1).size() > count;
    }
}
