package dev.twinbook.projections.sql;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import java.util.List;

/** An event as rows of {@code packed_events}. The views of that table must give the rows of {@link ReadTables}. */
final class PackedEvents {
    static final CopyTarget TARGET =
            new CopyTarget("books.packed_events", List.of("""
                    seq time set_name type command own_command order_name step reference metadata reason currency
                    state version refunded payer
                    a_account a_amount a_balance a_version
                    b_account b_amount b_balance b_version
                    c_account c_amount c_balance c_version""".split("\\s")), CopyTarget.Retention.PARTITIONED);

    private static final int ENTRIES_A_ROW = 3;
    private static final int ENTRY_COLUMNS = 4;
    private static final int ORDER_COLUMNS = 4;

    private final PendingRows rows;
    private String lastFirstAccount = "";

    PackedEvents(PendingRows rows) {
        this.rows = rows;
    }

    /** The others are found by partial indexes, which would cost every packed row something. */
    static boolean takes(Event event) {
        return event.effectiveOn() == null
                && !event.imported()
                && switch (event.type()) {
                    case ORDER_CHARGED_BACK, PAYOUT_SENT, PAYOUT_RETURNED -> false;
                    default -> true;
                };
    }

    void add(Event event) {
        List<Entry> entries = event.entries();
        int from = 0;
        do {
            int to = from;
            while (to < Math.min(entries.size(), from + ENTRIES_A_ROW)
                    && entries.get(to).currency().equals(entries.get(from).currency())) {
                to++;
            }
            int first = from;
            int end = to;
            rows.add(
                    TARGET,
                    event.time(),
                    sortKey(entries.subList(first, end)),
                    page -> addRow(event, first, end, page));
            from = to;
        } while (from < entries.size());
    }

    /** The account that varies: the first, unless one account is paying many. */
    private String sortKey(List<Entry> entries) {
        if (entries.isEmpty()) {
            return "";
        }
        String first = entries.get(0).account();
        boolean repeated = first.equals(lastFirstAccount);
        lastFirstAccount = first;
        return repeated && entries.size() > 1 ? entries.get(1).account() : first;
    }

    private static void addRow(Event event, int firstEntry, int endEntry, CopyRows row) {
        Order order = event.order();
        String command = event.clientCommand();
        row.startRow(TARGET.columns().size());
        row.addLong(event.seq());
        row.addTime(event.time());
        row.addText(event.set());
        row.addText(EnumNames.of(event.type()));
        row.addText(command);
        row.addText(event.command().equals(command) ? null : event.command());
        row.addText(order == null ? null : order.order());
        row.addText(ReadTables.step(event));
        row.addText(event.reference());
        row.add(event.metadata());
        row.addText(ReadTables.reason(event));
        row.addText(
                firstEntry == endEntry ? null : event.entries().get(firstEntry).currency());
        if (order == null || firstEntry > 0) {
            row.addNulls(ORDER_COLUMNS);
        } else {
            row.addText(EnumNames.of(order.state()));
            row.addLong(order.version());
            row.add(order.refunded() == 0 ? null : order.refunded());
            row.addText(order.payer());
        }
        for (int i = firstEntry; i < endEntry; i++) {
            Entry entry = event.entries().get(i);
            row.addText(entry.account());
            row.addLong(entry.amount());
            row.addLong(entry.balance());
            row.addLong(entry.version());
        }
        row.addNulls(ENTRY_COLUMNS * (ENTRIES_A_ROW - (endEntry - firstEntry)));
    }
}
