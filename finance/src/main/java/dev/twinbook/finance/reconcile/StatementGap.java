package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.ReceivedFile.Period;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Days or statement numbers that no file has.
 *
 * @param needsPerson false where the balances show that no money is missing, or where the days may just have had no line
 */
record StatementGap(String what, ReceivedFile before, ReceivedFile after, boolean needsPerson) {
    private static final int MAX_NAMED = 7;

    /** A larger step is another series, such as numbers that start with the year. */
    private static final long MAX_NUMBER_STEP = 500;

    private record Part(ReceivedFile file, Period period) {}

    String description() {
        return what + ", between " + before.name() + " and " + after.name();
    }

    /** Interim files count only for a subject that has no others. */
    static List<StatementGap> among(List<ReceivedFile> files) {
        List<Part> all = files.stream()
                .flatMap(file -> file.periods().stream().map(period -> new Part(file, period)))
                .sorted(Comparator.comparing((Part part) -> part.period().from())
                        .thenComparing(Part::period, Period.ORDER))
                .toList();
        List<Part> finals =
                all.stream().filter(part -> !part.period().interim()).toList();
        List<Part> parts = finals.isEmpty() ? all : finals;
        boolean sentOnWeekends = parts.stream()
                .map(Part::period)
                .anyMatch(period -> period.from().equals(period.to()) && isWeekend(period.from()));
        List<StatementGap> gaps = new ArrayList<>();
        // Those that end on the latest day so far. Files of one day may be in any order.
        List<Part> reach = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Part next = parts.get(i);
            if (!reach.isEmpty()) {
                List<Part> sameStart = parts.subList(i, parts.size()).stream()
                        .takeWhile(part ->
                                part.period().from().equals(next.period().from()))
                        .toList();
                boolean joins = reach.stream()
                        .anyMatch(end -> sameStart.stream().anyMatch(start -> joins(end.period(), start.period())));
                between(reach.get(reach.size() - 1), next, joins, sentOnWeekends)
                        .ifPresent(gaps::add);
                if (next.period().to().isBefore(reach.get(0).period().to())) {
                    continue;
                }
                reach.removeIf(part -> part.period().to().isBefore(next.period().to()));
            }
            reach.add(next);
        }
        return gaps;
    }

    private static Optional<StatementGap> between(Part earlier, Part later, boolean joins, boolean sentOnWeekends) {
        Period before = earlier.period();
        Period after = later.period();
        List<Long> numbers = numbersBetween(before, after);
        boolean follows =
                before.number() != null && Long.valueOf(before.number() + 1).equals(after.number());
        boolean apart = after.from().isAfter(before.to());
        boolean jumps =
                apart && !joins && sharedCurrencies(before, after).findAny().isPresent();
        List<LocalDate> days = !apart || joins || (follows && !jumps)
                ? List.of()
                : before.to().plusDays(1).datesUntil(after.from()).toList();
        List<LocalDate> expected =
                days.stream().filter(day -> sentOnWeekends || !isWeekend(day)).toList();
        if (jumps && expected.isEmpty()) {
            expected = days;
        }

        List<String> missing = new ArrayList<>();
        if (!numbers.isEmpty()) {
            missing.add((numbers.size() == 1 ? "statement number " : "statement numbers ") + named(numbers));
        }
        if (!expected.isEmpty()) {
            missing.add((expected.size() == 1 ? "the day " : "the days ") + named(expected));
        }
        if (missing.isEmpty() && !jumps) {
            return Optional.empty();
        }
        String what = missing.isEmpty() ? "a statement" : String.join(" and ", missing);
        // A longer export often names no period, and then seems to end with its last line.
        boolean daily = before.from().equals(before.to()) || after.from().equals(after.to());
        return Optional.of(new StatementGap(
                what + (jumps ? " (the balances do not join up)" : joins ? " (the balances join up)" : ""),
                earlier.file(),
                later.file(),
                jumps || (!joins && (daily || !numbers.isEmpty()))));
    }

    private static Stream<String> sharedCurrencies(Period before, Period after) {
        return before.closing().keySet().stream().filter(after.opening()::containsKey);
    }

    private static boolean joins(Period before, Period after) {
        List<String> shared = sharedCurrencies(before, after).toList();
        return !shared.isEmpty()
                && shared.stream()
                        .allMatch(each -> requireNonNull(before.closing().get(each))
                                .equals(after.opening().get(each)));
    }

    /** Many banks start again at 1 each year. */
    private static List<Long> numbersBetween(Period before, Period after) {
        Long last = before.number();
        Long next = after.number();
        if (last == null || next == null) {
            return List.of();
        }
        long first = next < last && after.to().getYear() > before.from().getYear() ? 1 : last + 1;
        return next - first > MAX_NUMBER_STEP
                ? List.of()
                : LongStream.range(first, next).boxed().toList();
    }

    private static String named(List<?> items) {
        return items.size() > MAX_NAMED
                ? items.get(0) + " to " + items.get(items.size() - 1)
                : items.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }

    private static boolean isWeekend(LocalDate day) {
        return day.getDayOfWeek() == DayOfWeek.SATURDAY || day.getDayOfWeek() == DayOfWeek.SUNDAY;
    }
}
