package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementException;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a statement of any known format. The format is told from the content, never from the name. */
public final class StatementFile {
    private static final int MAX_NESTING = 3;
    public static final long MAX_UNPACKED_BYTES = 1L << 30;

    private final StatementProfile profile;
    private final CurrencyNames currencies;
    private final Archives archives;

    private StatementFile(StatementProfile profile, CurrencyNames currencies, Archives archives) {
        this.profile = profile;
        this.currencies = currencies;
        this.archives = archives;
    }

    /** @throws StatementException if anything in it is unreadable or ambiguous, or not in the profile's currency */
    public static Statement read(Path file, StatementProfile profile, Currencies currencies) throws IOException {
        return read(file, profile, currencies, null, MAX_UNPACKED_BYTES);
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
        try (Archives archives = new Archives(maxUnpackedBytes)) {
            CurrencyNames names =
                    new CurrencyNames(currencies, profile.currency() != null ? profile.currency() : defaultCurrency);
            Found found = new StatementFile(profile, names, archives).find(archives.source(file), 0);
            name = found.name();
            Statement statement = found.reader().read();
            if (profile.currency() != null) {
                Section.currencyOtherThan(names.given(), statement.sections()).ifPresent(own -> {
                    throw new StatementException(
                            "it is a statement in " + own + ", but the currency is given as " + names.given());
                });
            }
            return statement;
        } catch (StatementException e) {
            throw e.in(name);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Found find(FileSource source, int nesting) throws IOException {
        if (nesting > MAX_NESTING) {
            throw new StatementException("archives are nested more than " + MAX_NESTING + " deep");
        }
        if (source.startsWith(0x1f, 0x8b)) {
            return find(archives.gunzip(source), nesting + 1);
        }
        if (source.startsWith('P', 'K', 3, 4) || source.startsWith('P', 'K', 5, 6)) {
            Archives.Zip zip = archives.zip(source);
            return zip.isWorkbook() ? inWorkbook(zip) : inArchive(zip, nesting);
        }
        if (source.startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
            throw new StatementException("it is an old .xls workbook or has a password; save it as plain XLSX or CSV");
        }
        if (source.startsWith('%', 'P', 'D', 'F')) {
            throw new StatementException("it is a PDF; download the statement as camt.053, MT940, CSV or XLSX");
        }
        SourceText text = SourceText.of(source, profile.encoding());
        String head = text.head();
        if (head.isBlank()) {
            throw new StatementException(1, "it is empty");
        }
        if (CamtReader.recognises(head)) {
            return new Found(source.name(), new CamtReader(text, currencies)::read);
        }
        if (Mt940Reader.recognises(head)) {
            return new Found(source.name(), new Mt940Reader(text, currencies)::read);
        }
        return new Found(source.name(), TableReader.find(CsvTable.readings(text), profile, currencies)::read);
    }

    private Found inArchive(Archives.Zip zip, int nesting) throws IOException {
        Map<String, Attempt> members = new LinkedHashMap<>();
        zip.members().forEach((name, member) -> members.put(name, () -> find(member, nesting + 1)));
        return onlyOne(members, profile.member(), "member");
    }

    private Found inWorkbook(Archives.Zip zip) throws IOException {
        Map<String, Attempt> sheets = new LinkedHashMap<>();
        SheetTable.all(zip.workbook())
                .forEach((name, sheet) -> sheets.put(
                        name,
                        () -> new Found(
                                zip.name() + ", sheet " + name,
                                TableReader.find(List.of(sheet), profile, currencies)::read)));
        return onlyOne(sheets, profile.sheet(), "sheet");
    }

    /** Parts that are no statement, such as a summary or a read-me, are passed over. */
    private static Found onlyOne(Map<String, Attempt> parts, @Nullable String chosen, String option)
            throws IOException {
        if (chosen != null) {
            Attempt part = parts.get(chosen);
            if (part == null) {
                throw new StatementException("it has no " + option + " '" + chosen + "', only " + parts.keySet());
            }
            return part.find();
        }
        if (parts.size() == 1) {
            return parts.values().iterator().next().find();
        }
        Map<String, Found> statements = new LinkedHashMap<>();
        List<String> causes = new ArrayList<>();
        for (Map.Entry<String, Attempt> part : parts.entrySet()) {
            try {
                statements.put(part.getKey(), part.getValue().find());
            } catch (StatementException e) {
                causes.add(e.in(part.getKey()).getMessage());
            }
        }
        if (statements.isEmpty()) {
            throw new StatementException("no " + option + " of it is a statement"
                    + causes.stream().limit(3).map(cause -> "; " + cause).collect(Collectors.joining()));
        }
        if (statements.size() > 1) {
            throw new StatementException(
                    "it holds several statements; choose one with --" + option + ": " + statements.keySet());
        }
        Found only = statements.values().iterator().next();
        List<String> passedOver = new ArrayList<>(parts.keySet());
        passedOver.removeAll(statements.keySet());
        return new Found(only.name(), () -> noting(only.reader().read(), "not read as statements: " + passedOver));
    }

    private static Statement noting(Statement read, String note) {
        List<String> notes =
                Stream.concat(Stream.of(note), read.notes().stream()).toList();
        return new Statement(read.format(), read.sections(), read.discrepancies(), notes);
    }

    private record Found(String name, FormatReader reader) {}

    private interface FormatReader {
        Statement read() throws IOException;
    }

    private interface Attempt {
        Found find() throws IOException;
    }
}
