package dev.twinbook.finance.imports;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The columns of a file to import. Those that the import does not know become metadata. */
final class ImportColumns {
    private final TableFile file;
    private final Map<String, Integer> known = new HashMap<>();
    private final Map<String, Integer> metadata = new LinkedHashMap<>();

    ImportColumns(TableFile file, List<String> names) {
        this.file = file;
        TableHeader header = file.header();
        for (int i = 0; i < header.size(); i++) {
            int column = i;
            String name = names.stream()
                    .filter(each -> header.all(HeadingKeys.key(each)).contains(column))
                    .findFirst()
                    .orElse(null);
            String heading = header.heading(i).isEmpty() ? "column_" + (i + 1) : header.heading(i);
            if ((name == null ? metadata.put(heading, i) : known.put(name, i)) != null) {
                throw new BadFileException(header.line(), "two columns are headed " + BadFileException.quote(heading));
            }
        }
    }

    List<String> metadataKeys() {
        return List.copyOf(metadata.keySet());
    }

    void requireNoExtraCells(TableRow row) {
        file.header().requireNoExtraCells(row);
    }

    /** Empty if the file lacks the column. */
    String text(TableRow row, String name) {
        return row.exactId(column(name));
    }

    String required(TableRow row, String name) {
        String text = text(row, name);
        if (text.isEmpty()) {
            throw row.fault("the cell under " + name + " is empty");
        }
        return text;
    }

    String currency(TableRow row) {
        return file.currencies().code(required(row, "currency"), row.line());
    }

    /** In minor units; 0 for a blank cell. */
    long amount(TableRow row, String name, String currency) {
        String unit = file.header().unit(column(name));
        String named = unit.isEmpty() ? null : file.currencies().find(unit);
        if ((named != null && !named.equals(currency)) || !CurrencyNames.fits(unit, currency)) {
            throw row.fault("the column " + name + " is in " + unit + ", but the row is in " + currency);
        }
        return file.amounts().optional(row, column(name), currency);
    }

    /** A time with an offset falls on its day in the ledger's zone. */
    LocalDate date(TableRow row, String name, ZoneId zone) {
        DateAndTime written = file.dates().read(row.dateText(column(name)), row.line());
        return written.time() == null || written.offset() == null
                ? written.date()
                : LocalDate.ofInstant(written.date().atTime(written.time()).toInstant(written.offset()), zone);
    }

    boolean flag(TableRow row, String name) {
        return switch (row.text(column(name)).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "1", "1.0" -> true;
            case "false", "no", "n", "0", "0.0", "" -> false;
            default -> throw row.fault(name + " must be true or false");
        };
    }

    Map<String, String> metadata(TableRow row) {
        Map<String, String> filled = new HashMap<>();
        metadata.forEach((key, column) -> {
            if (!row.text(column).isEmpty()) {
                filled.put(key, row.text(column));
            }
        });
        return filled;
    }

    private int column(String name) {
        return known.getOrDefault(name, -1);
    }
}
