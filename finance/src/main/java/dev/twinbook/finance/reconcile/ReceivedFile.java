package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.statement.Section;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of an imported file, to skip it next time and to tell what is missing.
 *
 * @param key a hash of its bytes and of how it was imported; null if it must be read again every time
 * @param account theirs; empty where the file names none
 * @param time when it was imported
 */
record ReceivedFile(String name, @Nullable String key, String account, Instant time, List<Period> periods) {
    /** One numbered statement, or else all of a file. Balances are by currency. */
    record Period(
            LocalDate from,
            LocalDate to,
            boolean interim,
            @Nullable Long number,
            Map<String, Long> opening,
            Map<String, Long> closing) {
        /** By date, and on one day interim before final. */
        static final Comparator<Period> ORDER = Comparator.comparing(Period::to)
                .thenComparing(period -> !period.interim())
                .thenComparing(Period::from)
                .thenComparing(Period::number, Comparator.nullsFirst(Comparator.naturalOrder()));

        /** @param sections oldest first */
        static Period of(LocalDate from, LocalDate to, List<Section> sections) {
            Map<String, Long> opening = new TreeMap<>();
            Map<String, Long> closing = new TreeMap<>();
            for (Section section : sections) {
                if (section.opening() != null) {
                    opening.putIfAbsent(section.currency(), section.opening());
                }
                if (section.closing() != null) {
                    closing.put(section.currency(), section.closing());
                }
            }
            boolean interim = !sections.isEmpty() && sections.stream().allMatch(Section::interim);
            Long number = sections.isEmpty() ? null : sections.get(0).number();
            return new Period(from, to, interim, number, opening, closing);
        }
    }

    static ReceivedFile of(String name, @Nullable String key, StatementSide theirs, Instant time) {
        List<Section> sections = theirs.sections().stream()
                .sorted(Comparator.comparing(Section::to, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList();
        List<List<Section>> statements = new ArrayList<>();
        for (Section section : sections) {
            List<Section> last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
            if (last != null && Objects.equals(last.get(0).number(), section.number())) {
                last.add(section);
            } else {
                statements.add(new ArrayList<>(List.of(section)));
            }
        }
        List<Period> periods = statements.size() <= 1
                ? List.of(Period.of(theirs.from(), theirs.to(), sections))
                : statements.stream().map(pages -> period(pages, theirs)).toList();
        return new ReceivedFile(
                name, key, sections.isEmpty() ? "" : sections.get(0).account(), time, periods);
    }

    private static Period period(List<Section> pages, StatementSide theirs) {
        List<LocalDate> days = pages.stream()
                .flatMap(page -> Stream.of(page.from(), page.to()))
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        return days.isEmpty()
                ? Period.of(theirs.from(), theirs.to(), pages)
                : Period.of(days.get(0), days.get(days.size() - 1), pages);
    }

    /** Stands for the imports of version 0.1.0, which kept no such record. */
    static List<ReceivedFile> impliedBy(ReconciliationState state) {
        Coverage coverage = state.coverage();
        if (coverage == null) {
            return List.of();
        }
        Map<String, Long> opening = new TreeMap<>();
        Map<String, Long> closing = new TreeMap<>();
        state.tallies().forEach((currency, sums) -> {
            if (sums.opening != null && sums.closing != null) {
                opening.put(currency, sums.opening.longValue());
                closing.put(currency, sums.closing.longValue());
            }
        });
        Instant time = state.imports().stream()
                .map(ReconciliationState.Import::time)
                .max(Comparator.naturalOrder())
                .orElse(coverage.end());
        Period all = new Period(coverage.from(), coverage.to(), false, null, opening, closing);
        return List.of(new ReceivedFile("the earlier statements", null, "", time, List.of(all)));
    }

    Period last() {
        return periods.stream().max(Period.ORDER).orElseThrow();
    }

    /** The same list if it has this file already, so that running it again does not count as a new file's arrival. */
    List<ReceivedFile> addedTo(List<ReceivedFile> earlier) {
        return earlier.stream().anyMatch(each -> (key == null || key.equals(each.key)) && periods.equals(each.periods))
                ? earlier
                : Stream.concat(earlier.stream(), Stream.of(this)).toList();
    }
}
