package dev.twinbook.audit.drill;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Order;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A Set's rows in the SQL read tables. */
record TableStore(Database database, String set) implements DrillStore {
    private static final int PAGE = 10_000;

    @Override
    public String name() {
        return "sql";
    }

    @Override
    public long seq() {
        return database.call(connection -> ReadTables.checkpoint(connection, set))
                .orElse(Checkpoint.START)
                .seq();
    }

    @Override
    public <T> Object expected(EntityType<T> entityType, T snapshot) {
        if (snapshot instanceof Document document) {
            return ReadTables.DOCUMENTS.row(document);
        }
        return snapshot instanceof Account account
                ? ReadTables.ACCOUNTS.row(account)
                : ReadTables.ORDERS.row((Order) snapshot);
    }

    @Override
    public Map<String, Object> read(EntityType<?> entityType, List<String> names) {
        ReadTable<?> table = table(entityType);
        String sql = table.select() + " where " + table.columnNames().get(0) + " = any(?)";
        Map<String, Object> found = new HashMap<>();
        database.query(sql, table::read, (Object) names.toArray(String[]::new))
                .forEach(row -> found.put(String.valueOf(row.get(0)), row));
        return found;
    }

    @Override
    public void names(EntityType<?> entityType, Consumer<String> names) {
        ReadTable<?> table = table(entityType);
        String sql = "select %1$s from %2$s where set_name = ? and %1$s > ? order by 1 limit ?"
                .formatted(table.columnNames().get(0), table.name());
        List<String> page = database.query(sql, row -> row.getString(1), set, "", PAGE);
        while (!page.isEmpty()) {
            page.forEach(names);
            page = database.query(sql, row -> row.getString(1), set, page.get(page.size() - 1), PAGE);
        }
    }

    private static ReadTable<?> table(EntityType<?> entityType) {
        if (entityType.table() == StateTable.DOCUMENTS) {
            return ReadTables.DOCUMENTS;
        }
        return entityType.table() == StateTable.ACCOUNTS ? ReadTables.ACCOUNTS : ReadTables.ORDERS;
    }
}
