package dev.twinbook.finance.report.sheet;

import java.io.OutputStream;
import org.dhatim.fastexcel.Worksheet;

/** The formats of a report. */
public enum SheetFormat {
    TEXT("text/plain; charset=utf-8"),
    CSV("text/csv; charset=utf-8"),
    JSON("application/json"),
    XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

    private final String contentType;

    SheetFormat(String contentType) {
        this.contentType = contentType;
    }

    public String contentType() {
        return contentType;
    }

    public Sheet open(SheetHeading heading, OutputStream out) {
        return switch (this) {
            case TEXT -> new TextSheet(heading, out);
            case CSV -> new CsvSheet(heading, out);
            case JSON -> new JsonSheet(heading, out);
            case XLSX -> new XlsxSheet(heading, out, Worksheet.MAX_ROWS);
        };
    }
}
