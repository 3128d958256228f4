package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.read.OfxTags.Tag;
import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.Dates;
import dev.twinbook.finance.table.MinorUnits;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads OFX's amounts and dates. */
final class OfxValues {
    /** Such as 20260106233139.000[-8:PST]. All but the day may be left out. */
    private static final Pattern MOMENT = Pattern.compile("(\\d{8})(?:(\\d\\d)(\\d\\d)(\\d\\d)?(?:[.:]\\d++)?)? *+"
            + "(?:\\[(?:([-+]?)(\\d\\d?)(?:\\.(\\d\\d?))?)?[^\\]]*+])?");

    private final CurrencyNames currencies;
    private final Dates dates = new Dates(null);
    private final Amounts grouped;
    private final Matcher moment = MOMENT.matcher("");

    OfxValues(CurrencyNames currencies) {
        this.currencies = currencies;
        this.grouped = new Amounts(null, currencies);
    }

    /** A lone point or comma marks decimals. Some banks also group thousands, which the standard forbids. */
    long amount(Tag tag, String currency) {
        String written = tag.text();
        if (written.indexOf('.') >= 0 && written.indexOf(',') >= 0) {
            return grouped.read(written, currency, tag.line());
        }
        boolean signed = written.startsWith("-") || written.startsWith("+");
        String number = signed ? written.substring(1).strip() : written;
        long units = MinorUnits.of(number, currencies.scale(currency), written, tag.line());
        return written.startsWith("-") ? -units : units;
    }

    DateAndTime moment(Tag tag) {
        if (!moment.reset(tag.text()).matches()) {
            throw unreadable(tag);
        }
        DateAndTime day = dates.read(moment.group(1), tag.line());
        dates.requireSettled();
        try {
            return moment.group(2) == null
                    ? day
                    : new DateAndTime(day.date(), LocalTime.of(number(2), number(3), number(4)), offset());
        } catch (DateTimeException e) {
            throw unreadable(tag);
        }
    }

    /** Banks write India's offset as 5.5 or as 5.30. */
    private @Nullable ZoneOffset offset() {
        if (moment.group(6) == null) {
            return null;
        }
        int minutes = switch (number(7)) {
            case 5, 50 -> 30;
            case 75 -> 45;
            default -> number(7);
        };
        int sign = "-".equals(moment.group(5)) ? -1 : 1;
        return ZoneOffset.ofHoursMinutes(sign * number(6), sign * minutes);
    }

    private int number(int group) {
        String digits = moment.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static BadFileException unreadable(Tag tag) {
        return new BadFileException(tag.line(), "the date " + BadFileException.quote(tag.text()) + " is unreadable");
    }
}
