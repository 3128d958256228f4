package dev.twinbook.audit.report;

import dev.twinbook.audit.report.sheet.Column;
import dev.twinbook.audit.report.sheet.Sheet;
import java.sql.SQLException;
import java.util.List;

/** One kind of report. */
interface Report {
    /** What its JSON calls the list of rows. */
    String rows();

    List<Column> columns(Days days);

    void write(Reading reading, Sheet sheet) throws SQLException;
}
