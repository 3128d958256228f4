package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.json.Json;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Imports a folder's new statements, oldest first. Each is a change of its own, so a run that was interrupted goes on
 * where it stopped.
 */
public final class FolderImport {
    /** Statements beyond this many lines are read twice: once for their dates, and once to import them. */
    private static final int MAX_KEPT_LINES = 100_000;

    /**
     * @param lines of all new files together
     * @param entries how many of ours one file's import may hold in memory
     */
    public record Limits(long lines, long entries) {}

    /** The statements have more lines than the limit. */
    public static final class TooLargeException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        TooLargeException(String message) {
            super(message);
        }
    }

    /** @param dated null for a file that has no line and names no day */
    private record Planned(
            String name,
            @Nullable String key,
            @Nullable ReceivedFile dated,
            long lines,
            Supplier<Statement> statement) {
        static final Comparator<Planned> ORDER = Comparator.comparing(
                        Planned::dated,
                        Comparator.nullsFirst(Comparator.comparing(ReceivedFile::last, ReceivedFile.Period.ORDER)))
                // A day's later report repeats its earlier ones.
                .thenComparingLong(Planned::lines);
    }

    private final ReconciliationSource source;
    private final Function<String, ImportRequest> requests;
    private final ImportRequest request;
    private final StatementFolder folder;
    private final Limits limits;
    private final InstantSource clock;
    private final List<Planned> fresh = new ArrayList<>();
    private final List<Planned> known = new ArrayList<>();
    private final List<FolderResult.ImportedFile> files = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();
    private final List<String> discrepancies = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private long lines;
    private int skipped;
    private long listedRepeats;
    private @Nullable ImportResult latest;
    private @Nullable StatementImport booking;

    /**
     * @param name of the folder or the file
     * @param requests says how to import the file of a name
     */
    public FolderImport(
            ReconciliationSource source,
            StatementFolder folder,
            String name,
            Function<String, ImportRequest> requests,
            Limits limits,
            InstantSource clock) {
        this.request = requests.apply(name);
        this.source = request.dryRun() ? new DryRunSource(source) : source;
        this.requests = requests;
        this.folder = folder;
        this.limits = limits;
        this.clock = clock;
    }

    /** Makes each import book what the options call for, and suggest commands. */
    public FolderImport booking(ImportBooker booker, ImportOptions options) {
        // A wrong account for the fees is the whole run's fault, and no file's.
        booker.prepare(new ImportBooker.Preparation(options.feeAccounts(), request.dryRun()));
        booking = new StatementImport(source, booker, options);
        return this;
    }

    /**
     * It can be called once.
     *
     * @throws BadFileException if a single file is unreadable
     * @throws IllegalArgumentException if a single file, or the folder as a whole, cannot be imported
     */
    public FolderResult run() {
        StoredReconciliation stored = StoredReconciliation.open(source);
        stored.requireNoUndoUnderWay();
        if (folder.items().isEmpty() && stored.state().coverage() == null) {
            throw new IllegalArgumentException(request.file() + ": it holds no statement");
        }
        notes.addAll(folder.notes());
        plan(stored);
        requireOneAccount();
        fresh.stream().sorted(Planned.ORDER).forEach(this::importFile);
        if (latest == null || latest.from() == null) {
            // What we have booked since the last run may explain a break, or be one.
            known.stream().max(Planned.ORDER).ifPresent(last -> {
                skipped--;
                importFile(last);
            });
        }
        if (folder.items().isEmpty()) {
            notes.add(request.file() + " holds no statement");
        }
        ImportResult last = latest != null
                ? latest
                : new Reconciliation(source, source.open(), request, clock.instant()).unchanged(List.of(), List.of());
        List<String> missing = missing();
        return new FolderResult(
                request.file(), folder.isSingle(), last, files, skipped, unreadable, missing, discrepancies, notes);
    }

    private void plan(StoredReconciliation stored) {
        Map<String, ReceivedFile> received = new HashMap<>();
        for (ReceivedFile file : stored.files()) {
            if (file.key() != null) {
                received.put(file.key(), file);
            }
        }
        Set<String> seen = new HashSet<>();
        for (StatementFolder.Item item : folder.items()) {
            String key = item.sha256() == null ? null : key(item.sha256());
            if (key != null && !seen.add(key)) {
                skipped++;
            } else if (key != null && received.containsKey(key) && !folder.isSingle()) {
                skipped++;
                known.add(new Planned(item.name(), key, received.get(key), 0, item.statement()));
            } else {
                attempt(() -> readFirst(item, key, stored.opened()), item.name());
            }
        }
    }

    /** A file is read again if the options change. Its days are left out, since a schedule may give each day's. */
    private String key(String sha256) {
        ObjectNode options = Json.MAPPER.valueToTree(request);
        options.remove(List.of("file", "from", "to", "dry_run"));
        ObjectNode profile = Json.MAPPER.valueToTree(folder.profile());
        profile.putPOJO("columns", new TreeMap<>(folder.profile().columns()));
        return HexFormat.of().formatHex(Sha256.of(sha256 + options + Json.write(profile)), 0, 16);
    }

    private void readFirst(StatementFolder.Item item, @Nullable String key, ReconciliationSource.Opened opened) {
        Statement statement = item.statement().get();
        String chosen = request.theirAccount();
        if (chosen != null
                && !folder.isSingle()
                && statement.accounts().stream().noneMatch(each -> each.isEmpty() || each.equals(chosen))) {
            notes.add(item.name() + " is about other accounts: " + statement.accounts());
            return;
        }
        long count = statement.sections().stream()
                .mapToLong(each -> each.entries().size())
                .sum();
        lines += count;
        if (lines > limits.lines()) {
            throw new TooLargeException("a statement may have at most " + limits.lines() + " lines");
        }
        ReceivedFile dated = StatementSide.of(statement, requests.apply(item.name()), opened)
                .map(theirs -> ReceivedFile.of(item.name(), key, theirs, clock.instant()))
                .orElse(null);
        boolean kept = folder.items().size() == 1 || lines <= MAX_KEPT_LINES;
        fresh.add(new Planned(item.name(), key, dated, count, kept ? () -> statement : item.statement()));
    }

    /** Lines of different accounts of theirs must never be matched as one. */
    private void requireOneAccount() {
        TreeSet<String> accounts = new TreeSet<>();
        Stream.concat(known.stream(), fresh.stream())
                .flatMap(file -> Stream.ofNullable(file.dated()))
                .forEach(file -> accounts.add(file.account()));
        // One format has the IBAN, where another has only its end, after the bank's code and a slash.
        List<String> ends = accounts.stream()
                .map(account -> account.replaceAll("^.*/0*|\\s", "").replaceFirst("(?<=\\d)[A-Z]{3}$", ""))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        if (ends.stream().anyMatch(end -> !ends.get(0).endsWith(end))) {
            accounts.remove("");
            throw new IllegalArgumentException(
                    request.file() + ": choose one of its accounts with --their-account: " + accounts);
        }
    }

    private void importFile(Planned file) {
        attempt(
                () -> {
                    ImportRequest asked = requests.apply(file.name());
                    Statement statement = file.statement().get();
                    ImportResult result = booking != null
                            ? booking.run(asked, statement, file.key(), limits.entries(), clock)
                            : new Reconciliation(source, source.open(), asked, clock.instant())
                                    .runFile(statement, file.key(), limits.entries());
                    latest = result;
                    List<StatementEntry> repeats = result.repeats().stream()
                            .limit(Reconciliation.MAX_LISTED_REPEATS - listedRepeats)
                            .toList();
                    listedRepeats += repeats.size();
                    ReceivedFile dated = file.dated();
                    files.add(new FolderResult.ImportedFile(
                            file.name(),
                            dated == null ? null : dated.periods().get(0).from(),
                            dated == null ? null : dated.last().to(),
                            result.lines(),
                            result.newLines(),
                            result.assumedRepeats(),
                            repeats,
                            result.matched(),
                            result.cleared(),
                            result.bookedFees(),
                            result.change()));
                    String prefix = folder.isSingle() ? "" : file.name() + ": ";
                    result.discrepancies().forEach(each -> discrepancies.add(prefix + each));
                    result.notes().forEach(each -> notes.add(prefix + each));
                },
                file.name());
    }

    /** One bad file among several must not hold up the others. */
    private void attempt(Runnable work, String file) {
        try {
            work.run();
        } catch (BadFileException | IllegalArgumentException e) {
            if (folder.isSingle() || e instanceof TooLargeException) {
                throw e;
            }
            String cause = String.valueOf(e.getMessage());
            unreadable.add(e instanceof BadFileException || cause.startsWith(file) ? cause : file + ": " + cause);
        }
    }

    /** A gap away from this folder's files is only noted: an earlier run has asked for it. */
    private List<String> missing() {
        Set<ReceivedFile.Period> own = new HashSet<>();
        Stream.concat(known.stream(), fresh.stream())
                .flatMap(file -> Stream.ofNullable(file.dated()))
                .forEach(file -> own.addAll(file.periods()));
        List<String> missing = new ArrayList<>();
        for (StatementGap gap :
                StatementGap.among(StoredReconciliation.open(source).files())) {
            boolean near = own.contains(gap.before().last())
                    || own.contains(gap.after().last());
            if (near && gap.needsPerson() && !folder.isSingle()) {
                missing.add(gap.description());
            } else if (near || gap.needsPerson()) {
                notes.add("missing: " + gap.description());
            }
        }
        return missing;
    }
}
