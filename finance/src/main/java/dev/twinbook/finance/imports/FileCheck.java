package dev.twinbook.finance.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.finance.table.TableRow;
import dev.twinbook.runtime.job.Progress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** One pass over a file to import. It checks each row against the earlier ones and the ledger, and sends nothing. */
public final class FileCheck implements Consumer<TableRow> {
    /** So many rows' keys, accounts and faults fit in a heap of 1 GiB. */
    private static final int MAX_ROWS = 2_000_000;
    /** A row has at most three commands and three accounts. */
    private static final int ROWS_PER_LOOKUP = ImportTarget.MAX_KEYS / 6;

    /**
     * @param totals of the amounts or opening balances of all rows, in minor units
     * @param faults one for each bad row, in the order of the lines
     */
    public record Outcome(
            int rows,
            int newRows,
            long commands,
            Map<String, BigInteger> totals,
            List<String> metadataKeys,
            Collection<String> faults) {}

    private final ImportKind kind;
    private final ImportTarget target;
    private final ImportColumns columns;
    private final FileChannel spool;
    private final Progress progress;
    /** By a hash of the key, so that long ids take no more memory. */
    private final Map<UUID, Integer> firstLines = new HashMap<>();

    private final Map<String, SetPreview> previews = new HashMap<>();
    private final Map<String, List<ImportRow>> waiting = new HashMap<>();
    private final Map<Integer, String> faults = new TreeMap<>();
    private final Map<String, BigInteger> totals = new TreeMap<>();
    private int rows;
    private int newRows;
    private long commands;

    private FileCheck(
            ImportKind kind, ImportTarget target, ImportColumns columns, FileChannel spool, Progress progress) {
        this.kind = kind;
        this.target = target;
        this.columns = columns;
        this.spool = spool;
        this.progress = progress;
    }

    /** @param spool gets the commands that the ledger lacks, as JSON Lines, so that exactly what was checked is sent */
    public static Outcome run(
            Path path, TableOptions options, ImportKind kind, ImportTarget target, FileChannel spool, Progress progress)
            throws IOException {
        List<String> required = kind.requiredColumns();
        TableFile.Headings headings = new TableFile.Headings(
                kind.noun(),
                String.join(", ", required),
                header -> required.stream().allMatch(header::has));
        return TableFile.read(path, headings, options, kind.currencies, file -> {
            ImportColumns columns = new ImportColumns(
                    file,
                    Stream.concat(required.stream(), kind.optionalColumns().stream())
                            .toList());
            FileCheck check = file.readRows(() -> {
                Uncheck.run(() -> spool.truncate(0));
                return new FileCheck(kind, target, columns, spool, progress);
            });
            check.waiting.forEach(check::checkAgainstLedger);
            return new Outcome(
                    check.rows,
                    check.newRows,
                    check.commands,
                    check.totals,
                    columns.metadataKeys(),
                    check.faults.values());
        });
    }

    @Override
    public void accept(TableRow row) {
        if (++rows > MAX_ROWS) {
            throw row.fault("the file has more than " + MAX_ROWS + " rows; split it");
        }
        ImportRow read;
        try {
            String key = kind.key(row, columns);
            Integer first = firstLines.putIfAbsent(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)), row.line());
            if (first != null) {
                throw row.fault(key + " is also on line " + first);
            }
            columns.requireNoExtraCells(row);
            read = kind.read(row, columns);
        } catch (BadFileException e) {
            note(row.line(), e);
            if (TableRow.isTotal(row.first())) {
                faults.merge(row.line(), "; if this is a total row, delete it", String::concat);
            }
            return;
        }
        String set = read.commands().get(0).command().set();
        List<ImportRow> ofSet = waiting.computeIfAbsent(set, unused -> new ArrayList<>());
        ofSet.add(read);
        if (ofSet.size() == ROWS_PER_LOOKUP) {
            checkAgainstLedger(set, ofSet);
            progress.at("rows checked", rows, 0);
        }
    }

    private void checkAgainstLedger(String set, List<ImportRow> ofSet) {
        SetPreview preview = previews.computeIfAbsent(set, unused -> new SetPreview(target, set, kind.settings));
        preview.load(ofSet);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (ImportRow row : ofSet) {
            long before = commands;
            try {
                for (RowCommand command : row.choice().apply(preview)) {
                    if (preview.apply(command, row.line())) {
                        lines.writeBytes(command.json());
                        lines.write('\n');
                        commands++;
                    }
                }
            } catch (BadFileException e) {
                note(row.line(), e);
            }
            newRows += commands > before ? 1 : 0;
            totals.merge(row.currency(), BigInteger.valueOf(row.amount()), BigInteger::add);
        }
        Uncheck.run(() -> lines.writeTo(Channels.newOutputStream(spool)));
        ofSet.clear();
    }

    private void note(int line, BadFileException fault) {
        faults.put(line, String.valueOf(fault.getMessage()).replaceFirst("^, ", ""));
    }
}
