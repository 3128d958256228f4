package dev.twinbook.finance.table;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A date, with as much of the time as the file gives. */
public record DateAndTime(
        LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {

    public static DateAndTime of(LocalDate date) {
        return new DateAndTime(date, null, null);
    }

    /** In the format's own zone, unless the file states another. */
    public DateAndTime orAt(ZoneOffset defaultValue) {
        return offset != null ? this : new DateAndTime(date, time, defaultValue);
    }

    /** The last day of a period that ends at this moment. One that ends at midnight has nothing of the new day. */
    public LocalDate lastDay(@Nullable LocalDate first) {
        return LocalTime.MIDNIGHT.equals(time) && first != null && date.isAfter(first) ? date.minusDays(1) : date;
    }
}
