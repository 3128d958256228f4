package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CsvTable;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.FileKind;
import dev.twinbook.finance.table.FileSearch;
import dev.twinbook.finance.table.SourceText;
import dev.twinbook.finance.table.Table;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a statement of any known format. The format is told from the content, never from the name. */
public final class StatementFile {
    private StatementFile() {}

    /** @throws BadFileException if anything in it is unreadable or ambiguous, or not in the profile's currency */
    public static Statement read(Path file, StatementProfile profile, Currencies currencies) throws IOException {
        return read(file, profile, currencies, null, FileSearch.MAX_UNPACKED_BYTES);
    }

    /** @param defaultCurrency for entries whose currency neither the file nor the profile names */
    public static Statement read(
            Path file,
            StatementProfile profile,
            Currencies currencies,
            @Nullable String defaultCurrency,
            long maxUnpackedBytes)
            throws IOException {
        String name = file.toString();
        try {
            CurrencyNames names = currencyNames(profile, currencies, defaultCurrency);
            Statement statement;
            try (var search = new FileSearch<>(new Formats(profile, names), profile.options(), maxUnpackedBytes)) {
                FileSearch.Found<FormatReader> found = search.find(file);
                name = found.name();
                statement = found.content().read();
                if (!found.passedOver().isEmpty()) {
                    statement = noting(statement, "not read as statements: " + found.passedOver());
                }
            }
            if (profile.currency() != null) {
                Section.currencyOtherThan(names.given(), statement.sections()).ifPresent(own -> {
                    throw new BadFileException(
                            "it is a statement in " + own + ", but the currency is given as " + names.given());
                });
            }
            return statement;
        } catch (BadFileException e) {
            throw e.in(name);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** @throws BadFileException unless the file starts as a statement does */
    static void recognise(Path file, StatementFolder.Reading how) throws IOException {
        StatementProfile profile = how.profile();
        CurrencyNames names = currencyNames(profile, how.currencies(), how.defaultCurrency());
        try (var search = new FileSearch<>(new Formats(profile, names), profile.options(), how.maxUnpackedBytes())) {
            search.find(file);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static CurrencyNames currencyNames(
            StatementProfile profile, Currencies currencies, @Nullable String defaultCurrency) {
        return new CurrencyNames(currencies, profile.currency() != null ? profile.currency() : defaultCurrency);
    }

    private static Statement noting(Statement read, String note) {
        List<String> notes =
                Stream.concat(Stream.of(note), read.notes().stream()).toList();
        return new Statement(read.format(), read.sections(), read.discrepancies(), notes);
    }

    private interface FormatReader {
        Statement read() throws IOException;
    }

    private record Formats(StatementProfile profile, CurrencyNames currencies) implements FileKind<FormatReader> {
        @Override
        public String noun() {
            return "statement";
        }

        @Override
        public String formats() {
            return "camt, MT940, BAI2, OFX, CSV or XLSX";
        }

        @Override
        public FormatReader inText(SourceText text) throws IOException {
            String head = text.head();
            if (OfxReader.recognises(head)) {
                return new OfxReader(text, currencies)::read;
            }
            if (Bai2Reader.recognises(head)) {
                return new Bai2Reader(text, currencies)::read;
            }
            if (CamtReader.recognises(head)) {
                return new CamtReader(text, currencies)::read;
            }
            if (Mt940Reader.recognises(head)) {
                return new Mt940Reader(text, currencies)::read;
            }
            return TableReader.find(CsvTable.readings(text), profile, currencies)::read;
        }

        @Override
        public FormatReader inSheet(Table sheet) throws IOException {
            return TableReader.find(List.of(sheet), profile, currencies)::read;
        }
    }
}
