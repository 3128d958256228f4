package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.source.Attachment;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which days have had their final statement, and the interim lines that still wait for theirs.
 *
 * @param finalDays in order, and joined where they touch
 */
record InterimFiles(List<Waiting> waiting, List<FinalDays> finalDays) {
    static final InterimFiles NONE = new InterimFiles(List.of(), List.of());

    /** @param lines {@link InterimLine}s */
    record Waiting(LocalDate from, LocalDate to, Attachment lines) {
        boolean overlaps(LocalDate first, LocalDate last) {
            return !from.isAfter(last) && !to.isBefore(first);
        }
    }

    record FinalDays(String currency, LocalDate from, LocalDate to) {}

    boolean isFinal(String currency, LocalDate day) {
        return finalDays.stream()
                .anyMatch(days -> days.currency.equals(currency) && !day.isBefore(days.from) && !day.isAfter(days.to));
    }

    boolean hasFinalOf(LocalDate day) {
        return finalDays.stream().anyMatch(days -> isFinal(days.currency, day));
    }

    /** Whether only interim files cover that day. */
    boolean awaitsFinal(LocalDate day) {
        return waiting.stream().anyMatch(each -> each.overlaps(day, day)) && !hasFinalOf(day);
    }

    InterimFiles withFinal(List<FinalDays> more) {
        List<FinalDays> joined = new ArrayList<>();
        for (FinalDays next : Stream.concat(finalDays.stream(), more.stream())
                .sorted(Comparator.comparing(FinalDays::currency).thenComparing(FinalDays::from))
                .toList()) {
            FinalDays last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last == null || !last.currency.equals(next.currency) || next.from.isAfter(last.to.plusDays(1))) {
                joined.add(next);
            } else if (next.to.isAfter(last.to)) {
                joined.set(joined.size() - 1, new FinalDays(last.currency, last.from, next.to));
            }
        }
        return new InterimFiles(waiting, joined);
    }
}
