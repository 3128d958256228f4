package dev.twinbook.app.cli.finance;

import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.finance.table.TableOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a CSV or XLSX file. */
final class TableFlags {
    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding, if not the format's own.")
    private @Nullable String encoding;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read a date like 01/02/2026.")
    private @Nullable DateOrder dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read an amount like 1.234.")
    private @Nullable DecimalMark decimalMark;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet to read, in a workbook.")
    private @Nullable String sheet;

    @Option(names = "--member", paramLabel = "NAME", description = "The file to read, in a ZIP archive.")
    private @Nullable String member;

    TableOptions options() {
        return new TableOptions(encoding, dateOrder, decimalMark, sheet, member);
    }
}
