package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.sql.KeptMonths;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * What one report reads from.
 *
 * @param connection in a snapshot that holds the stretches
 * @param stretches of the Sets that the selection reaches
 * @param current those of the Sets whose tables end exactly with their stretch
 */
record ReportSource(
        Connection connection,
        LogReader log,
        Days days,
        DateBasis by,
        List<SeqRange> stretches,
        Set<String> current,
        AccountSelection selection,
        Currencies currencies,
        KeptMonths kept) {

    SheetRow row(String currency) {
        return new SheetRow(currency, currencies.scale(currency));
    }

    SheetRow accountRow(ResultSet found) throws SQLException {
        return row(found.getString("currency"))
                .with("account", found.getString("account"))
                .withCurrency();
    }

    /** The selected accounts of one Set, each with {@code opening} and {@code closing}: null before its first entry. */
    SqlFragment balances(SeqRange stretch) {
        boolean tableIsRight = days.to() == null && current.contains(stretch.set());
        // The offset keeps the planner from looking a balance up again wherever it is used.
        return SqlFragment.of(
                "select a.account, a.currency, ? as opening, ? as closing from books.accounts a where a.set_name = ? and ? offset 0",
                stretch.opening(),
                tableIsRight ? SqlFragment.of("a.balance") : stretch.closing(),
                stretch.set(),
                selection.on("a.account"));
    }
}
