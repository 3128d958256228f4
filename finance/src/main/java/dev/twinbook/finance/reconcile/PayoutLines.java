package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of a statement that name payouts of payment files. They are booked before matching, so that they match. */
final class PayoutLines {
    /** A step's id, or a payment file's. */
    private static final Pattern ID =
            Pattern.compile("(?<![0-9a-z])([0-9a-f]{32}|tb[0-9]{17}[0-9a-f]{8})(?![0-9a-z])", Pattern.CASE_INSENSITIVE);

    private static final int LINES_A_CALL = 2_000;

    private final Map<StatementEntry, List<StatementPayouts.NamedPayout>> payouts = new HashMap<>();
    private final boolean dryRun;

    private PayoutLines(boolean dryRun) {
        this.dryRun = dryRun;
    }

    static PayoutLines book(ReconciliationSource source, List<StatementEntry> lines, boolean dryRun) {
        PayoutLines booked = new PayoutLines(dryRun);
        if (!source.paysByFile()) {
            return booked;
        }
        List<StatementEntry> naming = lines.stream()
                .flatMap(line -> Stream.concat(Stream.of(line), line.details().stream()))
                .filter(line -> line.kind() != EntryKind.FEE && !ids(line).isEmpty())
                .toList();
        for (int from = 0; from < naming.size(); from += LINES_A_CALL) {
            List<StatementEntry> some = naming.subList(from, Math.min(naming.size(), from + LINES_A_CALL));
            List<StatementPayouts.Found> found = source.bookPayouts(new StatementPayouts.Request(
                    some.stream()
                            .map(line ->
                                    new StatementPayouts.Line(ids(line), line.amount(), line.currency(), line.date()))
                            .toList(),
                    dryRun));
            for (int i = 0; i < some.size(); i++) {
                if (!found.get(i).payouts().isEmpty()) {
                    booked.payouts.put(some.get(i), found.get(i).payouts());
                }
            }
        }
        return booked;
    }

    private static List<String> ids(StatementEntry line) {
        String text = line.reference() + " " + String.join(" ", line.otherReferences()) + " " + line.description();
        return ID.matcher(text).results().map(found -> found.group()).distinct().toList();
    }

    private List<StatementPayouts.NamedPayout> of(StatementEntry line) {
        return payouts.isEmpty() ? List.of() : payouts.getOrDefault(line, List.of());
    }

    /** Whether only a dry run keeps the books from having the line's entries. */
    boolean wouldBeBooked(StatementEntry line) {
        if (!dryRun) {
            return false;
        }
        return of(line).isEmpty()
                ? !line.details().isEmpty() && line.details().stream().allMatch(this::wouldBeBooked)
                : of(line).stream().allMatch(StatementPayouts.NamedPayout::unbooked);
    }

    /** With a detail for each payout that the line names, since the books have an entry for each. */
    StatementEntry itemized(StatementEntry line) {
        List<StatementPayouts.NamedPayout> named = of(line);
        boolean whole =
                named.stream().mapToLong(StatementPayouts.NamedPayout::amount).sum() == Math.abs(line.amount());
        if (named.isEmpty() || !whole || line.reference().equals(named.get(0).step())) {
            return line;
        }
        return copy(
                line,
                line.amount(),
                line.fee(),
                line.reference(),
                named.stream()
                        .map(payout ->
                                copy(line, Long.signum(line.amount()) * payout.amount(), 0, payout.step(), List.of()))
                        .toList());
    }

    static StatementEntry copy(
            StatementEntry line, long amount, long fee, String reference, List<StatementEntry> details) {
        return new StatementEntry(
                line.line(),
                line.account(),
                line.date(),
                line.time(),
                line.offset(),
                amount,
                fee,
                line.currency(),
                line.original(),
                line.kind(),
                reference,
                line.theirId(),
                line.otherIds(),
                line.batchIds(),
                line.otherReferences(),
                line.payout(),
                line.description(),
                details);
    }

    /** The statement's own notes, and what was booked. */
    List<String> notesAfter(List<String> notes) {
        long paid = count(-1);
        long returned = count(1);
        String note = (dryRun
                        ? "payouts that it would complete: %d; that it would return: %d"
                        : "payouts completed: %d; returned: %d")
                .formatted(paid, returned);
        return paid + returned == 0
                ? notes
                : Stream.concat(notes.stream(), Stream.of(note)).toList();
    }

    private long count(int sign) {
        return payouts.entrySet().stream()
                .filter(line -> Long.signum(line.getKey().amount()) == sign)
                .flatMap(line -> line.getValue().stream())
                .filter(StatementPayouts.NamedPayout::unbooked)
                .map(StatementPayouts.NamedPayout::step)
                .distinct()
                .count();
    }
}
