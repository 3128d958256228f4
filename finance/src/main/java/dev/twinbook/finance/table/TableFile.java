package dev.twinbook.finance.table;

import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;

/** A user's CSV or XLSX file, while it is open. */
public final class TableFile {
    private final HeadedTable table;
    private final CurrencyNames currencies;
    private final Dates dates;
    private final Amounts amounts;

    /**
     * @param noun for messages, such as "chart of accounts"
     * @param needs for messages: the headings that it must have, such as "prefix, code, name and type"
     * @param recognises tells the headings from any title rows above them
     */
    public record Headings(String noun, String needs, Predicate<TableHeader> recognises) {}

    private TableFile(HeadedTable table, CurrencyNames currencies, TableOptions options) {
        this.table = table;
        this.currencies = currencies;
        this.dates = new Dates(options.dateOrder());
        this.amounts = new Amounts(options.decimalMark(), currencies);
    }

    /** @throws BadFileException that names the file, also for any fault that the reader throws */
    public static <T> T read(
            Path file, Headings headings, TableOptions options, Currencies currencies, IOFunction<TableFile, T> reader)
            throws IOException {
        return read(file, FileSearch.MAX_UNPACKED_BYTES, headings, options, currencies, reader);
    }

    /** The same, with a lower limit on what an archive or a workbook may unpack to. */
    public static <T> T read(
            Path file,
            long maxUnpackedBytes,
            Headings headings,
            TableOptions options,
            Currencies currencies,
            IOFunction<TableFile, T> reader)
            throws IOException {
        CurrencyNames names = new CurrencyNames(currencies, null);
        String name = file.toString();
        try (var search = new FileSearch<>(new Kind(headings, names), options, maxUnpackedBytes)) {
            FileSearch.Found<HeadedTable> found = search.find(file);
            name = found.name();
            return reader.apply(new TableFile(found.content(), names, options));
        } catch (BadFileException e) {
            throw e.in(name);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    public TableHeader header() {
        return table.header();
    }

    public CurrencyNames currencies() {
        return currencies;
    }

    public Dates dates() {
        return dates;
    }

    public Amounts amounts() {
        return amounts;
    }

    /**
     * Gives every row below the headings to a new receiver, and returns that receiver. It starts over with another
     * when a row shows how earlier dates or amounts were meant. If none shows that, reading such a value throws in the last pass.
     */
    public <R extends Consumer<TableRow>> R readRows(Supplier<R> receivers) throws IOException {
        // Each convention is learnt once at most, which bounds the passes.
        while (true) {
            R receiver = receivers.get();
            boolean[] again = {false};
            table.forEachRow(row -> {
                receiver.accept(row);
                again[0] = dates.learnt() || amounts.learnt();
                return !again[0];
            });
            if (!again[0] && !dates.refuseIfInDoubt() && !amounts.refuseIfInDoubt()) {
                return receiver;
            }
        }
    }

    private record Kind(Headings headings, CurrencyNames currencies) implements FileKind<HeadedTable> {
        @Override
        public String noun() {
            return headings.noun();
        }

        @Override
        public String formats() {
            return "CSV or XLSX";
        }

        @Override
        public HeadedTable inText(SourceText text) throws IOException {
            return find(CsvTable.readings(text));
        }

        @Override
        public HeadedTable inSheet(Table sheet) throws IOException {
            return find(List.of(sheet));
        }

        private HeadedTable find(List<Table> readings) throws IOException {
            return HeadedTable.find(
                    readings,
                    currencies,
                    headings.recognises(),
                    seen -> "a " + noun() + " needs the headings " + headings.needs() + ", but it has " + seen);
        }
    }
}
