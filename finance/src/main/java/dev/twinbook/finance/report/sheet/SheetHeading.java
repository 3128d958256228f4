package dev.twinbook.finance.report.sheet;

import dev.twinbook.projections.cut.Cut;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a report says of itself.
 *
 * @param rows what its JSON calls the list of rows
 * @param from null for all days up to the last
 * @param to null for all days from the first
 */
public record SheetHeading(
        String report,
        String rows,
        List<SheetColumn> columns,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        ZoneId zone,
        DateBasis by,
        List<Cut.End> cut) {

    String title() {
        String days = from != null && from.equals(to)
                ? " of " + from
                : (from == null ? "" : " from " + from) + (to == null ? "" : " to " + to);
        return Character.toUpperCase(report.charAt(0)) + report.substring(1).replace('-', ' ') + days + " (" + zone
                + ", by " + (by == DateBasis.EFFECTIVE ? "effective date" : "booked date") + ")";
    }

    String asOf() {
        return cut.stream().map(end -> "seq " + end.seq() + " of " + end.set()).collect(Collectors.joining(", "));
    }
}
