package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.LatestSnapshots;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows of the accounts, orders and holds that a run of events changed, gathered in memory. */
final class SnapshotRows {
    /** An update takes little more than half the time of an upsert, which locks each row first. */
    private static final String MOVE = """
            update books.accounts stored set balance = moved.balance, held = moved.held, version = moved.version
            from (select unnest(?::text[]) as account, unnest(?::bigint[]) as balance, unnest(?::bigint[]) as held,
                    unnest(?::bigint[]) as version) moved
            where stored.account = moved.account""";

    private final LatestSnapshots snapshots = new LatestSnapshots();
    /** The accounts that may be new, or of which more than the amounts may have changed. */
    private final Set<String> redefined = new HashSet<>();

    void add(Event event) {
        snapshots.add(event);
        switch (event.type()) {
            case TRANSFERRED, ORDER_CREATED, ORDER_PAID, ORDER_CONFIRMED, HOLD_PLACED, HOLD_CAPTURED -> {}
            default -> event.accounts().forEach(account -> redefined.add(account.account()));
        }
    }

    void write(Connection connection) throws SQLException {
        List<Account> whole = new ArrayList<>();
        List<Account> moved = new ArrayList<>(snapshots.accounts().size());
        for (Account account : snapshots.accounts()) {
            (redefined.contains(account.account()) ? whole : moved).add(account);
        }
        // A system account is opened by the first payment that needs it.
        if (!moved.isEmpty() && move(connection, moved) < moved.size()) {
            whole.addAll(moved);
        }
        ReadTables.ACCOUNTS.upsert(connection, whole);
        ReadTables.ORDERS.upsert(connection, snapshots.orders());
        ReadTables.HOLDS.upsert(connection, snapshots.holds());
    }

    private static int move(Connection connection, List<Account> accounts) throws SQLException {
        String[] names = new String[accounts.size()];
        long[] balances = new long[names.length];
        long[] held = new long[names.length];
        long[] versions = new long[names.length];
        for (int i = 0; i < names.length; i++) {
            Account account = accounts.get(i);
            names[i] = account.account();
            balances[i] = account.balance();
            held[i] = account.held();
            versions[i] = account.version();
        }
        return Database.execute(connection, MOVE, names, balances, held, versions);
    }
}
