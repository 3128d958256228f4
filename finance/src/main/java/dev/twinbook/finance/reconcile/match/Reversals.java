package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the lines that take an earlier payment back, by their kind or else by their words. */
public final class Reversals {
    private static final Pattern DISPUTE = Pattern.compile("(?iu)\\b(charge[ -]?back|dispute|rücklastschrift)");
    private static final Pattern RETURN = Pattern.compile("(?iu)\\b(return|retour|rejected|rücküberweisung)");

    private Reversals() {}

    /** A chargeback, its reversal or one of the returns; empty for a line that does not say so. */
    public static Optional<EntryKind> kindOf(StatementEntry line) {
        boolean moneyIn = line.amount() > 0;
        Optional<EntryKind> dispute = Optional.of(moneyIn ? EntryKind.CHARGEBACK_REVERSAL : EntryKind.CHARGEBACK);
        return switch (line.kind()) {
            case CHARGEBACK, CHARGEBACK_REVERSAL -> dispute;
            case PAYOUT, RETURNED_PAYOUT -> ifMoneyIn(line, EntryKind.RETURNED_PAYOUT);
            case REFUND, RETURNED_REFUND -> ifMoneyIn(line, EntryKind.RETURNED_REFUND);
            case RETURNED_TRANSFER -> ifMoneyIn(line, EntryKind.RETURNED_TRANSFER);
            case PAYMENT, FEE -> Optional.empty();
            case OTHER -> {
                if (DISPUTE.matcher(line.description()).find()) {
                    yield dispute;
                }
                yield RETURN.matcher(line.description()).find()
                        ? ifMoneyIn(line, EntryKind.RETURNED_TRANSFER)
                        : Optional.empty();
            }
        };
    }

    private static Optional<EntryKind> ifMoneyIn(StatementEntry line, EntryKind kind) {
        return line.amount() > 0 ? Optional.of(kind) : Optional.empty();
    }

    /** Its references and the ids in its description, as written. */
    public static List<String> namesIn(StatementEntry line) {
        return Stream.concat(ByReference.names(line).stream(), ReferenceFilter.idsInWords(line))
                .distinct()
                .toList();
    }

    /** A dispute names its charge and may have the same amount, but it is another booking. */
    static boolean isDisputeOf(MatchItem<StatementEntry> line, MatchItem<Booking> entry) {
        return !entry.due()
                && entry.value.step() != null
                && kindOf(line.value)
                        .filter(kind -> kind == EntryKind.CHARGEBACK || kind == EntryKind.CHARGEBACK_REVERSAL)
                        .isPresent();
    }

    /** Whether the line names an entry of other days because it takes it back, and so does not disagree with it. */
    static boolean mayTakeBack(MatchItem<StatementEntry> line, MatchItem<Booking> entry) {
        return !entry.due()
                && (entry.value.step() != null || entry.value.order() != null)
                && ((line.amount > 0) != (entry.amount > 0)
                        || kindOf(line.value).isPresent());
    }
}
