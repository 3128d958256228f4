package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.util.List;

/** One pass over the rows of a kind of table. */
interface TableLayout {
    /** Takes a row below the headings. */
    void read(TableRow row);

    Statement finish();

    interface Factory {
        /** @param titles the rows above the headings */
        TableLayout begin(TableHeader header, List<TableRow> titles, Conventions conventions);
    }
}
