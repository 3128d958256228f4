package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.sql.SQLException;
import java.util.List;

/** One kind of report. */
interface Report {
    /** What its JSON calls the list of rows. */
    String rows();

    List<SheetColumn> columns(Days days);

    void write(ReportSource reading, Sheet sheet) throws SQLException;
}
