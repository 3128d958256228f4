package dev.twinbook.audit.statement.read;

import dev.twinbook.audit.statement.Statement;
import java.util.List;

/** One pass over the rows of a kind of table. */
interface TableLayout {
    /** Takes a row below the headings. */
    void read(Row row);

    Statement finish();

    interface Factory {
        /** @param titles the rows above the headings */
        TableLayout begin(Header header, List<Row> titles, Conventions conventions);
    }
}
