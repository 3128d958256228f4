package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.HeadedTable;
import dev.twinbook.finance.table.Table;
import dev.twinbook.finance.table.TableHeader;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a table's kind from its headings, and reads the rows below. */
final class TableReader {
    private final HeadedTable table;
    private final Conventions conventions;

    private TableReader(HeadedTable table, Conventions conventions) {
        this.table = table;
        this.conventions = conventions;
    }

    static TableReader find(List<Table> readings, StatementProfile profile, CurrencyNames currencies)
            throws IOException {
        if (NumberedColumns.areIn(profile)) {
            return new TableReader(
                    NumberedColumns.find(readings, profile, currencies), new Conventions(profile, currencies));
        }
        String remedy = profile.columns().isEmpty()
                ? "name the columns with --profile, or another --encoding"
                : "the profile names " + profile.columns().values();
        HeadedTable table = HeadedTable.find(
                readings,
                currencies,
                header -> kind(header, profile) != null,
                seen -> "it is no known kind of statement, and " + seen
                        + " has no known headings for a date and an amount; " + remedy);
        return new TableReader(table, new Conventions(profile, currencies));
    }

    private static TableLayout.@Nullable Factory kind(TableHeader header, StatementProfile profile) {
        if (WeChatBill.recognises(header)) {
            return WeChatBill::new;
        }
        if (AlipayBill.recognises(header)) {
            return AlipayBill::new;
        }
        if (StripeReport.recognises(header) && profile.columns().isEmpty()) {
            return StripeReport::new;
        }
        if (BankColumn.recognises(header, profile)) {
            return BankTable::new;
        }
        if (AdyenReport.recognises(header)) {
            return AdyenReport::new;
        }
        return PayPalReport.recognises(header) ? PayPalReport::new : null;
    }

    Statement read() throws IOException {
        // Numbered columns that a table lacks make it no known kind, and BankTable names them.
        TableLayout.Factory kind =
                Objects.requireNonNullElse(kind(table.header(), conventions.profile()), BankTable::new);
        // Each convention is learnt once at most, which bounds the passes.
        while (true) {
            TableLayout layout = kind.begin(table.header(), table.titles(), conventions);
            boolean[] again = {false};
            table.forEachRow(row -> {
                layout.read(row);
                again[0] = conventions.learnt();
                return !again[0];
            });
            if (!again[0]) {
                Statement statement = layout.finish();
                if (!conventions.learnt()) {
                    conventions.requireSettled();
                    return statement;
                }
            }
        }
    }
}
