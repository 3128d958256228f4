package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNullElseGet;

import dev.twinbook.finance.reconcile.source.EntryPosition;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.report.Days;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The entries of ours that are matched, in a break or resolved: all from a time up to a mark, and some outside.
 *
 * @param mirror whether the statements show our accounts' entries with the opposite sign, as they always do a channel's
 * @param last by account
 * @param outside versions, by account
 * @param lastDated by account, the version up to which it holds the entries that have a date of their own within its days
 * @param openings by account, which serve once the month of the start is dropped from the SQL tables
 */
record Coverage(
        LocalDate from,
        LocalDate to,
        Instant start,
        Instant end,
        boolean mirror,
        Map<String, EntryPosition> last,
        Map<String, Set<Long>> outside,
        Map<String, Long> lastDated,
        Map<String, ReconciliationSource.Opening> openings) {
    Coverage {
        // Version 0.1.0 stored none.
        lastDated = requireNonNullElseGet(lastDated, TreeMap::new);
        openings = requireNonNullElseGet(openings, TreeMap::new);
    }

    static Coverage of(LocalDate from, LocalDate to, ZoneId zone, boolean mirror) {
        Days days = new Days(from, to, zone);
        return new Coverage(
                from,
                to,
                days.start().orElseThrow(),
                days.end().orElseThrow(),
                mirror,
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>());
    }

    /** A copy that also spans the other's days, and whose maps may be changed. */
    Coverage widenedTo(Coverage other) {
        Coverage first = other.start.isBefore(start) ? other : this;
        Coverage latest = other.end.isAfter(end) ? other : this;
        Map<String, Set<Long>> copy = new TreeMap<>();
        outside.forEach((account, versions) -> copy.put(account, new TreeSet<>(versions)));
        return new Coverage(
                first.from,
                latest.to,
                first.start,
                latest.end,
                mirror,
                new TreeMap<>(last),
                copy,
                new TreeMap<>(lastDated),
                new TreeMap<>(openings));
    }

    Set<Long> outsideOf(String account) {
        return outside.computeIfAbsent(account, unused -> new TreeSet<>());
    }

    LocalDate nearest(LocalDate day) {
        return day.isBefore(from) ? from : day.isAfter(to) ? to : day;
    }

    boolean hasDaysOf(@Nullable Coverage other) {
        return other != null && start.equals(other.start) && end.equals(other.end);
    }
}
