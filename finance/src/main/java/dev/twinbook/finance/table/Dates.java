package dev.twinbook.finance.table;

import dev.twinbook.schemas.EnumNames;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one file's dates. Their order of day and month is learnt from those that allow only one, never guessed. */
public final class Dates {
    private static final Pattern CLOCK = Pattern.compile(
            "(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)? ?(?:([AP])\\.?M\\.?)? ?(?:(Z|UTC|GMT)|(?:UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?))?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern PACKED_CLOCK = Pattern.compile("(\\d\\d?)\\.?(\\d\\d)\\.?(\\d\\d)");
    private static final Pattern PACKED = Pattern.compile("(\\d{8})[ T]?(\\d{6})");
    private static final Pattern ZONED_DAY = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(Z|[+-]\\d\\d:\\d\\d)");
    private static final Pattern DECORATION =
            Pattern.compile("^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|(?<=\\d)(ST|ND|RD|TH|T$)|[年月日]");
    private static final Pattern PART = Pattern.compile("[-/., ']*+(\\d++|[A-Z]++)[-/., ']*+");
    private static final int MAX_CHARS = 64;
    private static final int MAX_REMEMBERED = 100_000;

    private final EnumSet<DateOrder> orders;
    private final Map<String, LocalDate> days = new HashMap<>();
    private final Map<String, DateAndTime> clocks = new HashMap<>();
    private boolean refusing;
    private @Nullable BadFileException doubt;

    public Dates(@Nullable DateOrder given) {
        orders = given == null ? EnumSet.allOf(DateOrder.class) : EnumSet.of(given);
    }

    /** The result may be wrong until {@link #requireSettled} has passed. */
    public DateAndTime read(String text, int line) {
        DateAndTime moment = find(text, line);
        if (moment == null) {
            throw unreadable(text, line);
        }
        return moment;
    }

    public BadFileException unreadable(String text, int line) {
        String hint = "";
        if (text.matches("\\d{5}([.,]\\d+)?")) {
            hint = "; it looks like a spreadsheet's day number, so save the column as dates";
        } else if (orders.size() == 1) {
            hint = " in this file's order, " + EnumNames.of(orders.iterator().next());
        }
        return new BadFileException(line, "the date " + BadFileException.quote(text) + " is unreadable" + hint);
    }

    public @Nullable DateAndTime find(String written, int line) {
        LocalDate known = days.get(written);
        if (known != null) {
            return DateAndTime.of(known);
        }
        if (written.length() > MAX_CHARS) {
            return null;
        }
        String text = HeadingKeys.plain(written);
        int colon = text.indexOf(':');
        if (colon < 0) {
            Matcher packed = PACKED.matcher(text);
            return packed.matches() ? join(day(packed.group(1), line), clock(packed.group(2))) : dayAlone(text, line);
        }
        Matcher zoned = ZONED_DAY.matcher(text);
        if (text.length() == 16 && zoned.matches()) {
            return dayAlone(zoned.group(1), line);
        }
        int hour = Math.max(0, colon - (colon > 1 && Character.isDigit(text.charAt(colon - 2)) ? 2 : 1));
        return join(day(text.substring(0, hour), line), clock(text.substring(hour)));
    }

    /** A time of day that stands in a column of its own. */
    public @Nullable LocalTime time(String text) {
        DateAndTime clock = clock(text);
        return clock == null ? null : clock.time();
    }

    private @Nullable DateAndTime dayAlone(String text, int line) {
        LocalDate day = day(text.endsWith("Z") ? text.substring(0, text.length() - 1) : text, line);
        return day == null ? null : DateAndTime.of(day);
    }

    private static @Nullable DateAndTime join(@Nullable LocalDate day, @Nullable DateAndTime clock) {
        return day == null || clock == null ? null : new DateAndTime(day, clock.time(), clock.offset());
    }

    private @Nullable DateAndTime clock(String text) {
        if (clocks.size() > MAX_REMEMBERED) {
            clocks.clear();
        }
        return clocks.computeIfAbsent(text, Dates::parseClock);
    }

    private static @Nullable DateAndTime parseClock(String text) {
        Matcher packed = PACKED_CLOCK.matcher(text);
        Matcher clock = CLOCK.matcher(packed.matches() ? packed.replaceFirst("$1:$2:$3") : text);
        if (!clock.matches()) {
            return null;
        }
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(4) != null) {
            hour = hour % 12 + (clock.group(4).equalsIgnoreCase("P") ? 12 : 0);
        }
        String offset = clock.group(5) != null ? "Z" : clock.group(6);
        try {
            int second = clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3));
            int minute = Integer.parseInt(clock.group(2));
            boolean endOfDay = hour == 24 && minute == 0 && second == 0;
            LocalTime time = endOfDay ? LocalTime.of(23, 59, 59) : LocalTime.of(hour, minute, second);
            return new DateAndTime(LocalDate.EPOCH, time, offset == null ? null : ZoneOffset.of(offset));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private @Nullable LocalDate day(String text, int line) {
        if (days.size() > MAX_REMEMBERED) {
            days.clear();
        }
        return days.computeIfAbsent(text, unseen -> parseDay(unseen, line));
    }

    private @Nullable LocalDate parseDay(String text, int line) {
        String bare = DECORATION.matcher(text.strip().toUpperCase(Locale.ROOT)).replaceAll(" ");
        if (bare.matches("\\d{8}")) {
            LocalDate yearFirst = date(bare.substring(0, 4), bare.substring(4, 6), bare.substring(6));
            return yearFirst != null
                    ? yearFirst
                    : inAnyOrder(List.of(bare.substring(0, 2), bare.substring(2, 4), bare.substring(4)), text, line);
        }
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(bare);
        for (int at = 0; at < bare.length(); at = part.end()) {
            if (!part.region(at, bare.length()).lookingAt()) {
                return null;
            }
            parts.add(part.group(1));
        }
        if (parts.size() != 3) {
            return null;
        }
        if (parts.get(0).matches("\\d{4}")) {
            return date(parts.get(0), parts.get(1), parts.get(2));
        }
        if (Character.isLetter(parts.get(0).charAt(0))) {
            return date(parts.get(2), parts.get(0), parts.get(1));
        }
        if (Character.isLetter(parts.get(1).charAt(0))) {
            return date(parts.get(2), parts.get(1), parts.get(0));
        }
        return inAnyOrder(parts, text, line);
    }

    private @Nullable LocalDate inAnyOrder(List<String> parts, String text, int line) {
        Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
        for (DateOrder order : orders) {
            LocalDate date = switch (order) {
                case DMY -> date(parts.get(2), parts.get(1), parts.get(0));
                case MDY -> date(parts.get(2), parts.get(0), parts.get(1));
                case YMD -> date(parts.get(0), parts.get(1), parts.get(2));
            };
            if (date != null) {
                readings.put(order, date);
            }
        }
        if (readings.isEmpty()) {
            return null;
        }
        orders.retainAll(readings.keySet());
        List<String> dates =
                readings.values().stream().map(LocalDate::toString).distinct().toList();
        if (dates.size() > 1 && doubt == null) {
            noteDoubt(new BadFileException(
                    line,
                    "the date " + BadFileException.quote(text.strip())
                            + " is ambiguous: " + String.join(" or ", dates)
                            + "; give the order of day and month with --date-order "
                            + orders.stream().map(EnumNames::of).collect(Collectors.joining(" or "))));
        }
        return readings.values().iterator().next();
    }

    private static @Nullable LocalDate date(String year, String month, String day) {
        if (!year.matches("(19|20|21)?\\d\\d") || !day.matches("\\d\\d?")) {
            return null;
        }
        try {
            int number = month.matches("\\d\\d?") ? Integer.parseInt(month) : monthNamed(month);
            return LocalDate.of(
                    Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0), number, Integer.parseInt(day));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int monthNamed(String name) {
        return Arrays.stream(Month.values())
                .filter(month -> name.length() >= 3 && month.name().startsWith(name))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    /** Whether dates were read in doubt that can now be read rightly. It says so once. */
    public boolean learnt() {
        if (doubt == null || orders.size() > 1) {
            return false;
        }
        doubt = null;
        days.clear();
        return true;
    }

    /** Whether values were read in doubt. If so, reading one throws from now on. */
    boolean refuseIfInDoubt() {
        if (doubt == null) {
            return false;
        }
        refusing = true;
        doubt = null;
        days.clear();
        return true;
    }

    private void noteDoubt(BadFileException ambiguity) {
        if (refusing) {
            throw ambiguity;
        }
        doubt = doubt == null ? ambiguity : doubt;
    }

    public void requireSettled() {
        if (doubt != null) {
            throw doubt;
        }
    }
}
