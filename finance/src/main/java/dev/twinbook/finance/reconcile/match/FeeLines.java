package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the fees that a statement shows beside its lines into lines of their own. */
final class FeeLines {
    private record Day(LocalDate date, String currency) {}

    private FeeLines() {}

    /** One for each fee that we booked under its line's reference, and one for all the others of each day. */
    static List<MatchItem<StatementEntry>> asLines(
            List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        // An entry of an order is its payment or its refund, never the bank's fee.
        Set<String> booked = MatchItem.left(ours).stream()
                .filter(entry -> entry.value.order() == null)
                .map(entry -> ByReference.folded(requireNonNullElse(entry.value.reference(), "")))
                .collect(Collectors.toSet());
        List<MatchItem<StatementEntry>> fees = new ArrayList<>();
        Map<Day, Long> days = new LinkedHashMap<>();
        for (MatchItem<StatementEntry> item : lines) {
            StatementEntry line = item.value;
            if (item.fee == 0) {
                continue;
            }
            Day day = new Day(line.date(), line.currency());
            if (item.done && !line.reference().isEmpty() && booked.contains(ByReference.folded(line.reference()))) {
                fees.add(line(line.line(), day, item.fee, line.reference(), "the fee of this line"));
            } else {
                days.merge(day, item.fee, Math::addExact);
            }
            item.fee = 0;
        }
        days.values().removeIf(fee -> fee == 0);
        days.forEach((day, fee) -> fees.add(line(0, day, fee, "fees " + day.date, "the fees of the day's lines")));
        return fees;
    }

    private static MatchItem<StatementEntry> line(int number, Day day, long fee, String reference, String description) {
        return MatchItem.of(new StatementEntry(
                number,
                "",
                day.date,
                null,
                null,
                Math.negateExact(fee),
                0,
                day.currency,
                null,
                EntryKind.FEE,
                reference,
                "",
                List.of(),
                List.of(),
                List.of(),
                "",
                description,
                List.of()));
    }
}
