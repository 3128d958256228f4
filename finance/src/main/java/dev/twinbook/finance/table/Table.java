package dev.twinbook.finance.table;

import java.io.IOException;
import java.util.function.Predicate;

/** Rows of cells, which can be gone through more than once. */
public interface Table {
    /** Gives each row that is not blank, until the receiver returns false. */
    void forEach(Predicate<TableRow> receiver) throws IOException;
}
