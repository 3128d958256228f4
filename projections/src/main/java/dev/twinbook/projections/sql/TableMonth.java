package dev.twinbook.projections.sql;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;

/**
 * A month of the read tables. It begins when that month begins in the earliest time zone. So the months from March on
 * hold all of March, whatever the ledger's zone is.
 */
public record TableMonth(YearMonth name) {
    private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

    public static TableMonth of(Instant time) {
        return new TableMonth(YearMonth.from(time.atOffset(EARLIEST_ZONE)));
    }

    public Instant start() {
        return name.atDay(1).atStartOfDay().toInstant(EARLIEST_ZONE);
    }

    /** The start of the next. */
    public Instant end() {
        return plus(1).start();
    }

    public TableMonth plus(int months) {
        return new TableMonth(name.plusMonths(months));
    }

    /** The name of this month's partition of a table. */
    public String partitionOf(String table) {
        return table + "_" + toString().replace('-', '_');
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
